import fs from 'node:fs';
import path from 'node:path';
import { firstConflictLine } from '../project/conflict-markers.ts';
import { cachePath, type Project, patchFileOf, shown, writablePath } from '../project/project.ts';
import { contentHash } from '../skill/integrity.ts';
import { SkillCentralError } from '../support/error.ts';
import { readIfThere, removeIfEmpty, removeTree, statIfThere } from '../support/files.ts';
import { enforceLimit } from '../support/limits.ts';
import { writeAtomically } from '../support/replace.ts';

/** A patch and the lock cannot be replaced in one step. Until both are, the old patch waits here under its hash. */
const REPLACED_PATCHES = '.replaced-patches';

export function readPatchFile(project: Project, source: string, id: string): Buffer | undefined {
  const file = patchFileOf(project, source, id);
  const stats = statIfThere(file);
  if (!stats?.isFile()) return undefined;
  enforceLimit('file', stats.size, shown(project, file));
  return fs.readFileSync(file);
}

/** The patch whose hash the lock has. */
export function readLockedPatch(project: Project, source: string, id: string, hash: string): Buffer {
  const committed = readPatchFile(project, source, id);
  if (committed && contentHash(committed) === hash) return committed;
  const replaced = readIfThere(path.join(project.cacheFolder, REPLACED_PATCHES, hash));
  if (replaced && contentHash(replaced) === hash) return replaced;
  const file = shown(project, patchFileOf(project, source, id));
  const line = committed && firstConflictLine(committed.toString('latin1'));
  if (line) {
    const hint =
      '`install` merges it only together with the lock: bring that conflict back with `git checkout -m skill-central.lock`, or keep one side';
    throw new SkillCentralError('STALE_PATCH', 'has a merge conflict', hint, { file, line });
  }
  const hint = committed
    ? `restore it from git, or take it as it is now with \`skill-central patch ${id}\``
    : `restore it from git, or give it up with \`skill-central patch --drop ${id}\``;
  const message = committed ? 'is not the patch whose hash the lock has' : 'is missing, but the lock has its hash';
  throw new SkillCentralError('STALE_PATCH', message, hint, { file });
}

/** Writes a patch or, given none, deletes it. */
export function storePatch(project: Project, source: string, id: string, patch: Buffer | undefined): void {
  const old = readPatchFile(project, source, id);
  if (old && patch?.equals(old)) return;
  const folder = writablePath(project, path.join(project.patchesFolder, source));
  const file = path.join(folder, `${id}.patch`);
  if (old) writeAtomically(path.join(cachePath(project, REPLACED_PATCHES), contentHash(old)), old);
  if (!patch) {
    fs.rmSync(file, { force: true });
    removeIfEmpty(folder);
    return;
  }
  const attributes = path.join(writablePath(project, project.patchesFolder), '.gitattributes');
  if (!fs.existsSync(attributes)) writeAtomically(attributes, '* -text\n');
  writeAtomically(file, patch);
}

export function forgetReplacedPatches(project: Project): void {
  if (fs.existsSync(path.join(project.cacheFolder, REPLACED_PATCHES))) removeTree(cachePath(project, REPLACED_PATCHES));
}
