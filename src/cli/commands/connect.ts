import { Command, Option } from 'clipanion';
import { connect } from '../../operations/connect/connect.ts';
import { CLIENTS } from '../../project/clients.ts';
import { shown } from '../../project/project.ts';
import { commaList } from '../../skill/skill.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { bold, dim, green } from '../output/terminal.ts';
import { dryRunOption } from '../shared-options.ts';

const CLIENT_IDS = CLIENTS.map(({ id }) => id);

export default class ConnectCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.serve,
    description: 'Register the MCP server with your IDEs and agents',
    details: `
      The clients are ${CLIENT_IDS.slice(0, -1).join(', ')} and ${CLIENT_IDS.at(-1)}.
      The rest of each file stays as it is, comments included.
    `,
    examples: [
      ['The clients in use here', '$0 connect'],
      ['Two of them, with skill folders too', '$0 connect claude-code codex --native'],
      ['For all your projects', '$0 connect cursor --global'],
    ],
  });

  clients = Option.Rest({ name: 'client' });
  native = Option.Boolean('--native', false, {
    description: 'Also link the skills into the folders that the clients read',
  });
  install = Option.Boolean('--install', false, {
    description: 'Have the server install missing skills when it starts',
  });
  remove = Option.Boolean('--remove', false, { description: 'Take the server out again' });
  dryRun = dryRunOption();

  async execute(): Promise<void> {
    const { native, install, remove, dryRun, terminal } = this;
    const project = this.projectToChange();
    const result = await connect(project, commaList(this.clients), { native, install, remove, dryRun });
    await this.report(result, () => {
      for (const { client, state, file, command } of result.connections) {
        const change = state === 'unchanged' ? dim(state) : green(dryRun ? `would be ${state}` : state);
        terminal.print(bold(client), ' ', change, ` ${state === 'removed' ? 'from' : 'in'} ${shown(project, file)}`);
        if (!remove) terminal.print(dim(`  ${command.join(' ')}`));
      }
      if (native) terminal.print(`Native folders: ${result.targets.join(', ') || 'none'}`);
      if (!dryRun && result.connections.some(({ state }) => state !== 'unchanged'))
        terminal.print('Restart the client to have it see the change.');
    });
  }
}
