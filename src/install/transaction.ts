import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../project/config/config.ts';
import { readConfig } from '../project/config/config-file.ts';
import { type LockOnDisk, readLockSides } from '../project/lock/read-lock.ts';
import { cachePath, type Project } from '../project/project.ts';
import { type Receipt, readReceipt } from '../project/receipt/receipt.ts';
import type { OpenRemote } from '../sources/remote.ts';
import { isWithin, removeIfEmpty, unlessMissing } from '../support/disk/files.ts';
import { type HeldLock, withProcessLock } from '../support/disk/process-lock.ts';
import { writeAtomically } from '../support/disk/replace.ts';
import { hasCode, toError, unlessFails } from '../support/error.ts';
import { recoverStaging } from './apply/staging.ts';
import { targetFolders } from './native/places.ts';

/** One command's hold on a project. Config, lock and receipt are what the disk has, and change as they are saved. */
export interface Transaction {
  project: Project;
  config: Config;
  lock: LockOnDisk;
  receipt: Receipt;
  dryRun: boolean;
  /** The purpose of the last command here, if it was killed. */
  unfinished: string | undefined;
  /** The project cannot be written, so a command works only if it has nothing to change. */
  isReadOnly: boolean;
  /** Every installed skill has been compared with the lock. */
  isInStep: boolean;
  /** The last check before anything is replaced: we still hold the project, and nobody pressed Ctrl-C. */
  assertHeld(): void;
  /** Loads the git side on first use, which an install with nothing to do never does. */
  remotes(): Promise<OpenRemote>;
}

export interface TransactionOptions {
  dryRun?: boolean | undefined;
  offline?: boolean | undefined;
  /** What the next command should know, should this one be killed. */
  purpose?: string | undefined;
}

/** Runs a command with the project locked, then brings its skills and native folders into step. A dry run writes nothing. */
export async function inTransaction<T>(
  project: Project,
  options: TransactionOptions,
  command: (transaction: Transaction) => Promise<T>,
): Promise<T> {
  if (options.dryRun) return command(readTransaction(project, options));
  const ignoreFile = path.join(cachePath(project), '.gitignore');
  const refusal = whyNotWritable(project.cacheFolder);
  if (refusal) {
    const assertHeld = (): never => {
      throw refusal;
    };
    return runCommand({ ...readTransaction(project, options), isReadOnly: true, assertHeld }, command);
  }

  const firstMade = fs.mkdirSync(project.cacheFolder, { recursive: true });
  const work = async (held: HeldLock): Promise<T> => {
    if (!ignoresAll(ignoreFile)) writeAtomically(ignoreFile, '*\n', { mode: 'default' });
    try {
      recoverStaging(project);
      const assertHeld = (): void => {
        project.context.signal?.throwIfAborted();
        held.assertHeld();
      };
      return await runCommand(
        { ...readTransaction(project, options), unfinished: held.unfinished, assertHeld },
        command,
      );
    } finally {
      const holdsNothing = fs
        .readdirSync(project.cacheFolder)
        .every((name) => name === '.gitignore' || name === '.lock');
      if (firstMade && holdsNothing) unlessMissing(() => fs.unlinkSync(ignoreFile));
    }
  };
  try {
    return await withProcessLock(cachePath(project, '.lock'), project.context, work, options.purpose);
  } finally {
    // A command that installed nothing leaves no trace.
    for (let folder = project.cacheFolder; firstMade && isWithin(firstMade, folder) && removeIfEmpty(folder); )
      folder = path.dirname(folder);
  }
}

async function runCommand<T>(transaction: Transaction, command: (transaction: Transaction) => Promise<T>): Promise<T> {
  const { project } = transaction;
  // This refuses a target outside the project before anything is written.
  targetFolders(project, transaction.config.targets);
  const result = await command(transaction);
  if (!transaction.isInStep) {
    const { catchUp, noteRestored } = await import('./catch-up.ts');
    noteRestored(transaction, await catchUp(transaction));
  }
  if (transaction.config.targets.length > 0 || Object.keys(transaction.receipt.native).length > 0) {
    const { syncNativeFolders } = await import('./native/sync.ts');
    await syncNativeFolders(project, transaction.config, transaction.receipt).catch(leaveToInstall);
  }
  return result;
}

/** The command's own work is done by now, so running `remove` or `new` again would fail. */
function leaveToInstall(thrown: unknown): never {
  const error = toError(thrown);
  const remedy = error.hint.replace(/[,;] then run .*/, '');
  const hint = `${remedy}; then run \`skill-central install\`, since only the native folders are left to do`;
  throw Object.assign(error, { hint });
}

/** The system's refusal to write in a folder or, if that is yet to be made, in the nearest one above it. */
function whyNotWritable(folder: string): unknown {
  try {
    fs.accessSync(folder, fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return hasCode(error, 'ENOENT') && path.dirname(folder) !== folder ? whyNotWritable(path.dirname(folder)) : error;
  }
}

function ignoresAll(file: string): boolean {
  return unlessFails(() => fs.lstatSync(file).isFile() && fs.readFileSync(file, 'utf8').trim() === '*') === true;
}

export function readTransaction(project: Project, options: TransactionOptions): Transaction {
  const config = readConfig(project);
  let remotes: Promise<OpenRemote> | undefined;
  const openRemotes = async (): Promise<OpenRemote> => {
    const { remoteOpener } = await import('../sources/remote.ts');
    return remoteOpener(project.context, project.root, config.policies, options.offline === true);
  };
  return {
    project,
    config,
    lock: readLockSides(project),
    receipt: readReceipt(project),
    dryRun: options.dryRun === true,
    unfinished: undefined,
    isReadOnly: false,
    isInStep: false,
    assertHeld() {},
    remotes: () => (remotes ??= openRemotes()),
  };
}
