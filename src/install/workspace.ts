import fs from 'node:fs';
import path from 'node:path';
import { type Config, readConfig } from '../project/config.ts';
import { policiesOf } from '../project/policies.ts';
import { cachePath, type Project, resolvePath, writablePath } from '../project/project.ts';
import { type LockOnDisk, readLockSides } from '../project/read-lock.ts';
import { type Receipt, readReceipt } from '../project/receipt.ts';
import type { OpenRemote } from '../sources/remote.ts';
import { hasCode } from '../support/error.ts';
import { isWithin, removeIfEmpty, unlessMissing } from '../support/files.ts';
import { type HeldLock, withProcessLock } from '../support/process-lock.ts';
import { writeAtomically } from '../support/replace.ts';
import { recoverStaging } from './staging.ts';

/** A project as one command found it. */
export interface Workspace {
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
  assertLocked(): void;
  /** Loads the git side on first use, which an install with nothing to do never does. */
  remotes(): Promise<OpenRemote>;
}

export interface WorkspaceOptions {
  dryRun?: boolean | undefined;
  offline?: boolean | undefined;
  /** What the next command should know, should this one be killed. */
  purpose?: string | undefined;
}

/** Runs a change with the project locked, then brings its skills and native folders into step. A dry run writes nothing. */
export async function withWorkspace<T>(
  project: Project,
  options: WorkspaceOptions,
  change: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  if (options.dryRun) return change(readWorkspace(project, options));
  const ignoreFile = path.join(cachePath(project), '.gitignore');
  const refusal = whyNotWritable(project.cacheFolder);
  if (refusal) {
    const assertLocked = (): never => {
      throw refusal;
    };
    return runChange({ ...readWorkspace(project, options), isReadOnly: true, assertLocked }, change);
  }

  const firstMade = fs.mkdirSync(project.cacheFolder, { recursive: true });
  const work = async ({ unfinished, assertHeld }: HeldLock): Promise<T> => {
    if (!ignoresAll(ignoreFile)) writeAtomically(ignoreFile, '*\n', { mode: 'default' });
    try {
      recoverStaging(project);
      const assertLocked = (): void => {
        project.context.signal?.throwIfAborted();
        assertHeld();
      };
      return await runChange({ ...readWorkspace(project, options), unfinished, assertLocked }, change);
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

async function runChange<T>(workspace: Workspace, change: (workspace: Workspace) => Promise<T>): Promise<T> {
  const { project } = workspace;
  for (const target of workspace.config.targets)
    writablePath(project, resolvePath(project.root, target, project.context.home));
  const result = await change(workspace);
  if (!workspace.isInStep) {
    const { catchUp, noteRestored } = await import('./catch-up.ts');
    noteRestored(workspace, await catchUp(workspace));
  }
  if (workspace.config.targets.length > 0 || Object.keys(workspace.receipt.native).length > 0) {
    await (await import('./native.ts')).syncNativeFolders(project, workspace.config, workspace.receipt);
  }
  return result;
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
  try {
    return fs.lstatSync(file).isFile() && fs.readFileSync(file, 'utf8').trim() === '*';
  } catch {
    return false;
  }
}

export function readWorkspace(project: Project, options: WorkspaceOptions): Workspace {
  const config = readConfig(project);
  let remotes: Promise<OpenRemote> | undefined;
  const openRemotes = async (): Promise<OpenRemote> => {
    const { remoteOpener } = await import('../sources/remote.ts');
    return remoteOpener(project.context, project.root, policiesOf(project, config), options.offline === true);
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
    assertLocked() {},
    remotes: () => (remotes ??= openRemotes()),
  };
}
