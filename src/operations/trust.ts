import fs from 'node:fs';
import path from 'node:path';
import { readConfigFile } from '../project/config/config-file.ts';
import { type Project, resolvePath } from '../project/project.ts';
import { parseTrust, trustedFolders, trustFileOf } from '../project/trusted.ts';
import { compact, unique } from '../support/collections.ts';
import { landingPath, readIfThere, statIfThere } from '../support/disk/files.ts';
import { withProcessLock } from '../support/disk/process-lock.ts';
import { writeAtomically } from '../support/disk/replace.ts';
import { SkillCentralError } from '../support/error.ts';
import { listOf } from '../support/text/wording.ts';
import { warnOnFailure } from './warn-on-failure.ts';

export interface TrustOptions {
  /** Take the trust back. */
  revoke?: boolean | undefined;
}

export interface TrustResult {
  project: string;
  /** All that this project may read outside its repository, as real paths. */
  trusted: string[];
}

/** Lets this project, and no other, serve skills from these folders. Given none, it changes nothing. */
export async function trust(
  project: Project,
  folders: readonly string[],
  { revoke = false }: TrustOptions = {},
): Promise<TrustResult> {
  if (project.global)
    throw new SkillCentralError('USAGE', 'your own layers need no trust', 'run it in a project, without `--global`');
  if (revoke && folders.length === 0)
    throw new SkillCentralError('USAGE', '`--revoke` needs a folder', '`skill-central trust` lists them');
  if (folders.length > 0) {
    await changeTrust(project, (trusted) => (revoke ? without : including)(project, trusted, folders));
    await warnOnFailure(project, () => updateNativeFolders(project));
  }
  return { project: project.root, trusted: trustedFolders(project) };
}

function including(project: Project, trusted: string[], folders: readonly string[]): string[] {
  const missing = folders.find((folder) => !statIfThere(pathOf(project, folder)));
  if (missing !== undefined)
    throw new SkillCentralError('NOT_FOUND', 'no such folder', 'check the path', { file: missing });
  return unique([...trusted, ...folders.map((folder) => landingPath(pathOf(project, folder)))]);
}

function without(project: Project, trusted: string[], folders: readonly string[]): string[] {
  const revoked = folders.map((folder) => {
    const typed = pathOf(project, folder);
    const known = trusted.includes(typed) ? typed : landingPath(typed);
    if (trusted.includes(known)) return known;
    const hint = `this project is trusted with ${listOf(trusted) || 'nothing'}`;
    throw new SkillCentralError('NOT_FOUND', 'is not one of the trusted folders', hint, { file: folder });
  });
  return trusted.filter((folder) => !revoked.includes(folder));
}

function pathOf({ context: { cwd, home } }: Project, typed: string): string {
  // `resolvePath` takes a backslash for a separator, but outside Windows it may be part of a folder's name.
  return path.isAbsolute(typed) ? path.resolve(typed) : resolvePath(cwd, typed, home);
}

function changeTrust(project: Project, change: (trusted: string[]) => string[]): Promise<void> {
  const file = trustFileOf(project);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  return withProcessLock(`${file}.lock`, project.context, async () => {
    const all = { ...parseTrust(readIfThere(file)), [landingPath(project.root)]: change(trustedFolders(project)) };
    writeAtomically(landingPath(file), `${JSON.stringify(compact(all), null, 2)}\n`);
  });
}

/** Every transaction ends by updating the native folders, so an empty one is enough. */
async function updateNativeFolders(project: Project): Promise<void> {
  if (readConfigFile(project).targets.length === 0) return;
  await (await import('../install/transaction.ts')).inTransaction(project, { offline: true }, async () => {});
}
