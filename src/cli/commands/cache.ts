import { Command, Option } from 'clipanion';
import { cleanMachineCache, machineCache } from '../../support/disk/machine-cache.ts';
import { BaseCommand, CATEGORY, oneOf } from '../base-command.ts';

export default class CacheCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.serve,
    description: 'Show or delete the machine cache',
    details: `
      It holds one bare git repository per remote, and indexes. No project's files are in it.
    `,
    examples: [
      ['Where it is', '$0 cache dir'],
      ['Free the space', '$0 cache clean'],
    ],
  });

  action = Option.String({ name: 'dir|clean' });

  async execute(): Promise<void> {
    const action = oneOf('`cache`', this.action, ['dir', 'clean']);
    const path = machineCache(this.context.core);
    if (action === 'clean') cleanMachineCache(this.context.core);
    await this.report({ path }, () => this.terminal.print(action === 'clean' ? `Cleaned ${path}` : path));
  }
}
