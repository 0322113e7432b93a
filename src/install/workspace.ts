import fs from 'node:fs';
import path from 'node:path';
import { type Config, readConfig } from '../project/config.ts';
import { policiesOf } from '../project/policies.ts';
import { cachePath, type Project, resolvePath, writablePath } from '../project/project.ts';
import { type LockOnDisk, readLockSides } from '../project/read-lock.ts';
import { type Receipt, readReceipt } from '../project/receipt.ts';
import type { OpenRemote } from '../sources/remote.ts';
import { isWithin, readIfThere, removeIfEmpty, unlessMissing } from '../support/files.ts';
import { withProcessLock } from '../support/process-lock.ts';
import { writeAtomically } from '../support/replace.ts';
import { clearStaging } from './staging.ts';

/** A project as one command found it. */
export interface Workspace {
  project: Project;
  config: Config;
  lock: LockOnDisk;
  receipt: Receipt;
  dryRun: boolean;
  /** The last command here was killed. */
  afterCrash: boolean;
  /** The last check before anything is replaced: we still hold the project, and nobody pressed Ctrl-C. */
  assertLocked(): void;
  /** Loads the git side on first use, which an install with nothing to do never does. */
  remotes(): Promise<OpenRemote>;
}

export interface WorkspaceOptions {
  dryRun?: boolean | undefined;
  offline?: boolean | undefined;
}

/** Runs a change with the project locked, then brings its native folders into step. A dry run writes nothing. */
export async function withWorkspace<T>(
  project: Project,
  options: WorkspaceOptions,
  change: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  if (options.dryRun) return change(readWorkspace(project, options));
  const ignoreFile = path.join(cachePath(project), '.gitignore');
  const firstMade = fs.mkdirSync(project.cacheFolder, { recursive: true });
  try {
    return await withProcessLock(cachePath(project, '.lock'), project.context, async ({ afterCrash, assertHeld }) => {
      if (!fs.existsSync(ignoreFile)) writeAtomically(ignoreFile, '*\n');
      try {
        clearStaging(project);
        const assertLocked = (): void => {
          project.context.signal?.throwIfAborted();
          assertHeld();
        };
        const workspace = { ...readWorkspace(project, options), afterCrash, assertLocked };
        for (const target of workspace.config.targets)
          writablePath(project, resolvePath(project.root, target, project.context.home));
        const result = await change(workspace);
        if (workspace.config.targets.length > 0 || Object.keys(workspace.receipt.native).length > 0) {
          await (await import('./native.ts')).syncNativeFolders(project, workspace.config, workspace.receipt);
        }
        return result;
      } finally {
        const holdsNothing = fs
          .readdirSync(project.cacheFolder)
          .every((name) => name === '.gitignore' || name === '.lock');
        if (firstMade && holdsNothing) unlessMissing(() => fs.unlinkSync(ignoreFile));
      }
    });
  } finally {
    // A command that installed nothing leaves no trace.
    for (let folder = project.cacheFolder; firstMade && isWithin(firstMade, folder) && removeIfEmpty(folder); )
      folder = path.dirname(folder);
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
    afterCrash: false,
    assertLocked() {},
    remotes: () => (remotes ??= openRemotes()),
  };
}

/** Makes the edits that lead to `config` in the file, in place. */
export async function saveConfig(workspace: Workspace, config: Config): Promise<void> {
  if (JSON.stringify(config) === JSON.stringify(workspace.config)) return;
  const { editConfig } = await import('../project/edit-config.ts');
  const file = writablePath(workspace.project, workspace.project.configFile);
  writeAtomically(file, editConfig(readIfThere(file), workspace.config, config));
  workspace.config = config;
}
