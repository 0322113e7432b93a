import { Command, Option } from 'clipanion';
import { outdated } from '../../operations/update/update.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { printUpdates, printVersions, wordUpdate } from '../output/print-updates.ts';
import { diffOption } from '../shared-options.ts';

export default class OutdatedCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Show what an update would change',
    details: `
      It writes nothing in the project, and exits with 1 only if a source could not be checked.
    `,
    examples: [
      ['Ask every source', '$0 outdated'],
      ['Read the changes of one', '$0 outdated obra-superpowers --diff'],
    ],
  });

  names = Option.Rest({ name: 'source or id' });
  diff = diffOption();

  async execute(): Promise<number> {
    const { terminal, diff } = this;
    const sources = await outdated(this.projectToChange(), this.names, { diff });
    await this.report({ sources: sources.map(wordUpdate) }, async () => {
      if (sources.length === 0)
        return terminal.print(`${this.global ? 'You have' : 'This project has'} no sources yet`);
      await printVersions(terminal, sources);
      await printUpdates(terminal, sources, diff);
    });
    return sources.some(({ problems }) => problems.some(({ severity }) => severity === 'error')) ? 1 : 0;
  }
}
