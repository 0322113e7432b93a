import fs from 'node:fs';
import path from 'node:path';
import { firstConflictLine } from '../../project/lock/conflict-markers.ts';
import type { LockedSkill, SkillName } from '../../project/lock/lock.ts';
import { cachePath, type Project, patchFileOf, shown, writablePath } from '../../project/project.ts';
import { contentHash } from '../../skill/integrity.ts';
import { hasZeroedBlock } from '../../support/disk/damage.ts';
import { lstatIfThere, readIfThere, removeIfEmpty, removeTree } from '../../support/disk/files.ts';
import { writeAtomically } from '../../support/disk/replace.ts';
import { SkillCentralError } from '../../support/error.ts';
import { enforceLimit } from '../../support/limits.ts';

/** A patch and the lock cannot be replaced in one step. Until both are, the old patch waits here under its hash. */
const REPLACED_PATCHES = '.replaced-patches';
/** Git must not convert a patch's line ends, or its hash would differ from one machine to the next. */
const ATTRIBUTES = '* -text\n';

/** A skill's patch file, for messages. */
export function patchPlace(project: Project, { source, id }: SkillName): { file: string } {
  return { file: shown(project, patchFileOf(project, source, id)) };
}

/** A symlink is no patch: a cloned project could point it at any file. */
export function readPatchFile(project: Project, source: string, id: string): Buffer | undefined {
  const file = patchFileOf(project, source, id);
  const stats = lstatIfThere(file);
  if (!stats?.isFile()) return undefined;
  enforceLimit('file', stats.size, shown(project, file));
  return fs.readFileSync(writablePath(project, file));
}

/** The patch whose hash the lock has, unless its file has changed since. */
export function readLockedPatch(project: Project, source: string, id: string, hash: string): Buffer | undefined {
  const isIt = (patch: Buffer | undefined): Buffer | undefined =>
    patch && contentHash(patch) === hash ? patch : undefined;
  return isIt(readPatchFile(project, source, id)) ?? isIt(readIfThere(cachePath(project, REPLACED_PATCHES, hash)));
}

/** For a patch file that is not the one whose hash the lock has. */
export function stalePatchError(project: Project, { source, id }: LockedSkill): SkillCentralError {
  const patch = readPatchFile(project, source, id);
  const line = patch && firstConflictLine(patch.toString('latin1'));
  const [record, drop] = ['', ' --drop'].map((option) => `\`skill-central patch${option} ${source}/${id}\``);
  const [message, hint] = line
    ? ['has a merge conflict', `run \`skill-central install\`; if this comes back, delete the file and run ${record}`]
    : patch?.length
      ? [
          'is not the patch whose hash the lock has',
          `run ${record}, which mends it if it is damaged, and else takes it as it is`,
        ]
      : [
          `is ${patch ? 'empty' : 'missing'}, but the lock has its hash`,
          `write it again with ${record}, or give it up with ${drop}`,
        ];
  return new SkillCentralError('STALE_PATCH', message, hint, { ...patchPlace(project, { source, id }), line });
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
  const rules = readIfThere(attributes) ?? Buffer.alloc(0);
  if (hasZeroedBlock(rules) || (rules.length < ATTRIBUTES.length && !rules.includes('\n')))
    writeAtomically(attributes, ATTRIBUTES);
  writeAtomically(file, patch);
}

export function forgetReplacedPatches(project: Project): void {
  if (fs.existsSync(path.join(project.cacheFolder, REPLACED_PATCHES))) removeTree(cachePath(project, REPLACED_PATCHES));
}
