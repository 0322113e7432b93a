import { CLIENTS, type Client } from '../../project/clients.ts';
import { type Project, shown } from '../../project/project.ts';
import type { Place } from '../../support/error.ts';
import { type Finding, finding, findingOf, warning } from '../../support/finding.ts';
import { binaryFile, VERSION } from '../../support/package-info.ts';
import { listOf } from '../../support/text/wording.ts';
import { commandOf, openClientFile } from '../connect/client-file.ts';
import { canStart, SERVER_NAME } from '../connect/server-command.ts';
import type { CheckInput } from './check.ts';

const HANDSHAKE_MS = 20_000;

/** Reads each client's config. A command found there may be a stranger's, so the handshake starts this program instead. */
export async function checkConnections({ project }: CheckInput): Promise<Finding[]> {
  const findings: Finding[] = [];
  const connected = new Set<string>();
  for (const client of CLIENTS) {
    for (const inUserFile of client.projectFile && !project.global ? [false, true] : [true]) {
      try {
        const config = openClientFile(project, client, inUserFile);
        const ours = config.text.includes(SERVER_NAME) ? config.entry() : undefined;
        if (ours?.command === undefined) continue;
        const hint = `run \`skill-central connect ${client.id}${inUserFile && client.projectFile ? ' --global' : ''}\``;
        const fault = faultOf(project, client, commandOf(ours), hint, { file: shown(project, config.file) });
        if (fault) findings.push(fault);
        else connected.add(client.name);
      } catch (error) {
        findings.push(findingOf(error, 'warning'));
      }
    }
  }
  return connected.size > 0 ? [...findings, await handshake(project, [...connected])] : findings;
}

function faultOf(project: Project, client: Client, command: string[], hint: string, place: Place): Finding | undefined {
  if (!command.includes('mcp') || !command.some((word) => /skill-central(\.cmd)?$|bin\.cjs$/.test(word))) {
    const message = `its \`${SERVER_NAME}\` server runs something else: ${command.join(' ')}`;
    return warning('FOREIGN_COMMAND', message, hint, place);
  }
  if (canStart(project, command)) return undefined;
  const message = `${client.name} cannot start \`${command.slice(0, 2).join(' ')}\` here`;
  return warning('CANNOT_START', message, `put \`${SERVER_NAME}\` on the PATH, or ${hint}`, place);
}

async function handshake(project: Project, clients: string[]): Promise<Finding> {
  const sdk = await import('@modelcontextprotocol/sdk/client/index.js');
  const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
  const client = new sdk.Client({ name: 'skill-central-doctor', version: VERSION });
  const args = [binaryFile(), 'mcp', ...(project.global ? ['--global'] : ['--project', project.root])];
  const env = project.context.env as Record<string, string>;
  try {
    const transport = new StdioClientTransport({ command: process.execPath, args, env, stderr: 'ignore' });
    await client.connect(transport, { timeout: HANDSHAKE_MS });
    const { tools } = await client.listTools(undefined, { timeout: HANDSHAKE_MS });
    const message = `the server for ${listOf(clients)} answered a handshake, with ${tools.length} tools`;
    return finding('info', 'CONNECTED', message, 'nothing to do');
  } catch (error) {
    const message = `the server did not answer: ${(error as Error).message}`;
    return finding('error', 'NO_HANDSHAKE', message, 'run `skill-central mcp --verbose` to see why');
  } finally {
    await client.close();
  }
}
