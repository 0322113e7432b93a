import { originOf } from '../../project/lock/lock.ts';
import { installOf, recordsPin } from '../../project/receipt/receipt.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { isRemnantOf } from '../../support/disk/damage.ts';
import { SkillCentralError } from '../../support/error.ts';
import { findPatch } from './find-patch.ts';
import { pairByPath, tryPatch } from './format.ts';
import type { HandEdits } from './hand-edits.ts';
import { type PatchJob, patchNameOf, warnOfDamage } from './job.ts';
import { findBranches } from './merge/branches.ts';
import { mergeBranches } from './merge/merge-branches.ts';
import { readLockedPatch, readPatchFile, stalePatchError } from './store.ts';
import type { PatchTask } from './task.ts';
import { carry, versionOf } from './versions.ts';

/** The skill at the job's pin with the team's changes, and the patch that they came from, if it is a single one. */
export interface TeamFiles {
  files: SkillFile[];
  patch?: Buffer | undefined;
}

export async function teamFiles(job: PatchJob, task: PatchTask, edits: HandEdits | undefined): Promise<TeamFiles> {
  const { transaction, skill, upstream } = job;
  const { project } = transaction;
  const hash = task.previous?.patch;
  const patchedWith = async (patch: Buffer | undefined): Promise<TeamFiles> =>
    patch?.length
      ? { patch, files: await carry(job, await versionOf(job, task.previous ?? originOf(skill), patch)) }
      : { files: upstream.files };

  const locked = hash === undefined ? undefined : readLockedPatch(project, skill.source, skill.id, hash);
  if (locked && !task.isContested) return patchedWith(locked);

  const onDisk = readPatchFile(project, skill.source, skill.id);
  const branches = task.isContested || (hash && onDisk?.length) ? await findBranches(job, onDisk) : undefined;
  if (branches) {
    if (task.keepsFile) throw unsavedMergeError(job);
    const merged = await mergeBranches(job, branches);
    return { files: merged ? await carry(job, merged) : upstream.files };
  }
  // Someone merged the two patches by hand; or the skill is new to the lock, and its patch file still stands.
  if (task.isContested || !task.previous) return patchedWith(onDisk);
  if (!task.records) throw stalePatchError(project, skill);
  if (hash === undefined) return patchedWith(unlockedPatch(job, task, onDisk, edits));

  const whole = await findPatch(transaction, skill, hash);
  if (onDisk?.length && (task.force || !whole || !isDamaged(job, onDisk, whole))) return patchedWith(onDisk);
  if (whole) return patchedWith(whole);
  // The installed copy is then the last that has the patch in it.
  if (edits && recordsPin(installOf(transaction.receipt, skill)?.record, skill))
    return { files: edits.base ?? edits.files };
  const hint = `if the source was renamed, move it here from the old name's folder; or get it from whoever committed the lock; or give it up with \`skill-central patch --drop ${skill.source}/${skill.id}\``;
  throw new SkillCentralError('STALE_PATCH', 'is in neither git nor the installed skill', hint, placeOf(job));
}

export function unsavedMergeError(job: PatchJob): SkillCentralError {
  const hint = 'run `skill-central install --no-frozen`, and commit the patch and the lock';
  return new SkillCentralError('FROZEN', 'has to be written again after a merge', hint, placeOf(job));
}

/** A patch file that the lock does not know is taken, unless the installed skill has edits of its own. */
function unlockedPatch(
  job: PatchJob,
  task: PatchTask,
  onDisk: Buffer | undefined,
  edits: HandEdits | undefined,
): Buffer | undefined {
  if (!onDisk?.length || !edits || pairByPath(edits.base ?? [], edits.files).length === 0) return onDisk;
  if (task.force) return undefined;
  // A command that was killed has written these very edits to it.
  const patched = tryPatch(job.upstream.files, onDisk, patchNameOf(job));
  if (patched && pairByPath(patched, edits.files).length === 0) return onDisk;
  const hint =
    'delete it or give `--force`; or drop your edits with `skill-central install --force`, and run this again to take it';
  throw new SkillCentralError('EXISTS', 'holds a patch that the lock does not know', hint, placeOf(job));
}

/** A patch that is cut short between two hunks still applies, so any start of it counts as damage. Warns if it does. */
function isDamaged(job: PatchJob, onDisk: Buffer, whole: Buffer): boolean {
  if (!isRemnantOf(onDisk, whole) && !whole.subarray(0, onDisk.length).equals(onDisk)) return false;
  warnOfDamage(job, 'was cut short or zeroed, so it is written again', placeOf(job));
  return true;
}

function placeOf(job: PatchJob): { file: string } {
  return { file: patchNameOf(job).file };
}
