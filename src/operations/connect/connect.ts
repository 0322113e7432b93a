/** Nothing here knows a client by name: to add one, add a row to `CLIENTS` in project/clients.ts. */
import fs from 'node:fs';
import path from 'node:path';
import { saveConfig } from '../../install/save-config.ts';
import { inTransaction } from '../../install/transaction.ts';
import { CLIENTS, type Client, clientNamed } from '../../project/clients.ts';
import { withEdits } from '../../project/config/config.ts';
import { type Project, writablePath } from '../../project/project.ts';
import { unique } from '../../support/collections.ts';
import { landingPath } from '../../support/disk/files.ts';
import { writeAtomically } from '../../support/disk/replace.ts';
import { SkillCentralError } from '../../support/error.ts';
import { warning } from '../../support/finding.ts';
import { listOf } from '../../support/text/wording.ts';
import { openClientFile } from './client-file.ts';
import { canStart, SERVER_NAME, serverCommand } from './server-command.ts';

export interface ConnectOptions {
  /** Also link skills into the folders that the clients read. */
  native?: boolean | undefined;
  /** Have the server run a frozen install when it starts. */
  install?: boolean | undefined;
  remove?: boolean | undefined;
  dryRun?: boolean | undefined;
}

export interface Connection {
  client: string;
  file: string;
  state: 'added' | 'updated' | 'removed' | 'unchanged';
  command: string[];
}

export interface ConnectResult {
  connections: Connection[];
  targets: string[];
}

/** Registers the server with the named clients, or with those in use here. Every file is checked before any is written. */
export async function connect(
  project: Project,
  names: readonly string[],
  options: ConnectOptions = {},
): Promise<ConnectResult> {
  const clients = names.length > 0 ? unique(names.map(clientNamed)) : detectClients(project);
  return inTransaction(project, options, async (transaction) => {
    const edits = clients.map((client) => planEdit(project, client, options));
    const changeTargets = options.remove ? removeTargets : addTargets;
    const { targets: existing } = transaction.config;
    const targets = options.native ? changeTargets(project, clients, existing) : existing;
    if (!options.dryRun) {
      for (const { realFile, text, connection } of edits)
        if (connection.state !== 'unchanged') writeAtomically(realFile, text);
      await saveConfig(transaction, withEdits(transaction.config, { targets }));
    }
    if (!options.remove && edits.some(({ connection }) => !canStart(project, connection.command))) {
      const hint =
        'install it with `npm install -g`, or as a dev dependency and connect again; `connect --global` needs neither';
      project.context.reporter.warn(
        warning('NOT_ON_PATH', `\`${SERVER_NAME}\` is not on the PATH here, so a client cannot start it yet`, hint),
      );
    }
    return { connections: edits.map(({ connection }) => connection), targets };
  });
}

interface Edit {
  connection: Connection;
  /** The file to write, once symlinks are followed. */
  realFile: string;
  text: string;
}

function planEdit(project: Project, client: Client, options: ConnectOptions): Edit {
  const config = openClientFile(project, client);
  const old = config.entry();
  const [command, ...args] = serverCommand(project, client, config.isCommitted);
  if (options.install) args.push('--install');
  // What a person added to our entry, such as `env`, stays.
  const entry = options.remove ? undefined : { ...old, ...client.entry(command, args) };
  const state =
    JSON.stringify(old) === JSON.stringify(entry) ? 'unchanged' : !entry ? 'removed' : old ? 'updated' : 'added';
  return {
    connection: { client: client.id, file: config.file, state, command: [command, ...args] },
    realFile: config.isCommitted ? writablePath(project, config.file) : landingPath(config.file),
    text: state === 'unchanged' ? config.text : config.withEntry(entry),
  };
}

function detectClients({ root, context, global }: Project): Client[] {
  const isInUse = (client: Client): boolean => {
    const userFile = client.userFile(context);
    const folders = global ? [context.home] : [root, context.home];
    const signs = [userFile, ...folders.flatMap((folder) => client.signs.map((sign) => path.join(folder, sign)))];
    if (path.dirname(userFile) !== context.home) signs.push(path.dirname(userFile));
    return signs.some((sign) => fs.existsSync(sign));
  };
  const clients = CLIENTS.filter(isInUse);
  if (clients.length > 0) return clients;
  const hint = `name one of ${listOf(CLIENTS.map(({ id }) => id))}`;
  throw new SkillCentralError('NOT_FOUND', 'found no client in use here', hint);
}

/** Adds as few native folders as will reach all these clients. */
function addTargets(project: Project, clients: readonly Client[], existing: readonly string[]): string[] {
  const targets = [...existing];
  for (const client of clients) {
    const folders = nativeFoldersOf(project, client);
    if (folders[0] && !folders.some((folder) => targets.includes(folder))) targets.push(folders[0]);
  }
  return targets;
}

/** Removes the native folders of these clients, except any that a client which stays connected uses. */
function removeTargets(project: Project, clients: readonly Client[], existing: readonly string[]): string[] {
  const targetOf = (client: Client): string | undefined =>
    nativeFoldersOf(project, client).find((folder) => existing.includes(folder));
  const staying = CLIENTS.filter(
    (client) => !clients.includes(client) && openClientFile(project, client).text.includes(SERVER_NAME),
  );
  return existing.filter((target) => staying.map(targetOf).includes(target) || !clients.map(targetOf).includes(target));
}

function nativeFoldersOf({ global }: Project, { nativeFolders }: Client): string[] {
  return nativeFolders.map((folder) => (global ? `~/${folder}` : folder));
}
