import { Command, Option } from 'clipanion';
import { remove } from '../../operations/remove.ts';
import { count } from '../../support/text/wording.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { printInstall } from '../output/print-install.ts';
import { dryRunOption, forceOption } from '../shared-options.ts';

export default class RemoveCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Take out sources or single skills',
    examples: [
      ['A whole source', '$0 remove obra-superpowers'],
      ['One skill of it', '$0 remove brainstorming'],
    ],
  });

  names = Option.Rest({ name: 'source or id', required: 1 });
  dryRun = dryRunOption();
  force = forceOption();

  async execute(): Promise<void> {
    const { dryRun, force, terminal } = this;
    const result = await remove(this.projectToChange(), this.names, { dryRun, force });
    await this.report(result, () => {
      printInstall(terminal, { ...result, sources: [] });
      terminal.print(`${dryRun ? 'Would remove' : 'Removed'} ${count(result.removed.length, 'skill')}`);
    });
  }
}
