import { Command, Option } from 'clipanion';
import { update } from '../../operations/update/update.ts';
import { commaList } from '../../skill/skill.ts';
import { count } from '../../support/text/wording.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { elapsed } from '../output/print-install.ts';
import { printUpdates, wordUpdate } from '../output/print-updates.ts';
import { dim } from '../output/terminal.ts';
import { acceptOption, diffOption, dryRunOption, forceOption } from '../shared-options.ts';

export default class UpdateCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Move pins, and show what changed',
    details: `
      One source has one commit, so naming a skill moves its whole source. Selection, layers and patches carry over.
    `,
    examples: [
      ['Every source, within its range', '$0 update'],
      ['Read the changes first', '$0 update --dry-run --diff'],
      ['Past the range', '$0 update obra-superpowers --latest'],
    ],
  });

  names = Option.Rest({ name: 'source or id' });
  latest = Option.Boolean('--latest', false, { description: 'Move the range to the newest version' });
  diff = diffOption();
  dryRun = dryRunOption();
  accept = acceptOption();
  force = forceOption();

  async execute(): Promise<number> {
    const { latest, diff, dryRun, force, terminal } = this;
    const options = { latest, diff, dryRun, force, accept: commaList(this.accept) };
    const { sources, obstacles } = await update(this.projectToChange(), this.names, options);
    await this.report({ sources: sources.map(wordUpdate), obstacles }, async () => {
      await printUpdates(terminal, sources, diff);
      if (obstacles.length > 0) return obstacles.forEach((obstacle) => this.context.reporter.warn(obstacle));
      const moved = sources.filter(({ state, skills }) => state !== 'current' || skills.length > 0);
      terminal.print(
        moved.length > 0 ? `${dryRun ? 'Would update' : 'Updated'} ${count(moved.length, 'source')}` : 'Up to date',
        elapsed(),
      );
      for (const { name, latest: newest } of sources.filter(({ isHeldBack }) => isHeldBack)) {
        terminal.print(dim(`${name} has ${newest} outside its range; \`--latest\` takes it`));
      }
    });
    return obstacles.length > 0 ? 1 : 0;
  }
}
