import { CLIENTS } from '../../project/clients.ts';
import { type Project, shown } from '../../project/project.ts';
import { type Finding, finding, findingOf, warning } from '../../support/finding.ts';
import { binaryFile, VERSION } from '../../support/package-info.ts';
import { listOf } from '../../support/text/wording.ts';
import { commandOf, openClientFile } from '../connect/client-file.ts';
import { canStart, SERVER_NAME } from '../connect/server-command.ts';
import type { Examination } from './check.ts';

const HANDSHAKE_MS = 20_000;

/** Reads each client's config. A command found there is never run: the handshake is with this very program. */
export async function checkConnections({ transaction: { project } }: Examination): Promise<Finding[]> {
  const findings: Finding[] = [];
  const connected = new Set<string>();
  for (const client of CLIENTS) {
    for (const inUserFile of client.projectFile && !project.global ? [false, true] : [true]) {
      try {
        const config = openClientFile(project, client, inUserFile);
        const entry = config.text.includes(SERVER_NAME) ? config.entry() : undefined;
        if (!entry || entry.command === undefined) continue;
        const command = commandOf(entry);
        const [place, hint] = [
          { file: shown(project, config.file) },
          `run \`skill-central connect ${client.id}${inUserFile && client.projectFile ? ' --global' : ''}\``,
        ];
        if (!command.includes('mcp') || !command.some((word) => /skill-central(\.cmd)?$|bin\.cjs$/.test(word))) {
          findings.push(
            warning(
              'FOREIGN_COMMAND',
              `its \`${SERVER_NAME}\` server runs something else: ${command.join(' ')}`,
              hint,
              place,
            ),
          );
        } else if (!canStart(project, command)) {
          findings.push(
            warning(
              'CANNOT_START',
              `${client.name} cannot start \`${command.slice(0, 2).join(' ')}\` here`,
              `put \`${SERVER_NAME}\` on the PATH, or ${hint}`,
              place,
            ),
          );
        } else connected.add(client.name);
      } catch (error) {
        findings.push(findingOf(error, 'warning'));
      }
    }
  }
  return connected.size > 0 ? [...findings, await handshake(project, [...connected])] : findings;
}

async function handshake(project: Project, clients: string[]): Promise<Finding> {
  const [{ Client }, { StdioClientTransport }] = await Promise.all([
    import('@modelcontextprotocol/sdk/client/index.js'),
    import('@modelcontextprotocol/sdk/client/stdio.js'),
  ]);
  const client = new Client({ name: 'skill-central-doctor', version: VERSION });
  const args = [binaryFile(), 'mcp', ...(project.global ? ['--global'] : ['--project', project.root])];
  const env = project.context.env as Record<string, string>;
  try {
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' }), {
      timeout: HANDSHAKE_MS,
    });
    const { tools } = await client.listTools(undefined, { timeout: HANDSHAKE_MS });
    return finding(
      'info',
      'CONNECTED',
      `the server for ${listOf(clients)} answered a handshake, with ${tools.length} tools`,
      'nothing to do',
    );
  } catch (error) {
    return finding(
      'error',
      'NO_HANDSHAKE',
      `the server did not answer: ${(error as Error).message}`,
      'run `skill-central mcp --verbose` to see why',
    );
  } finally {
    await client.close();
  }
}
