/** The one way to a skill's patch: find the team's version, carry it to the new pin, add hand edits, and take the diff. */
import { type Origin, originOf } from '../../project/lock/lock.ts';
import { patchFileOf, shown } from '../../project/project.ts';
import { installOf, recordsPin } from '../../project/receipt/receipt.ts';
import { manifestOf } from '../../skill/integrity.ts';
import { scanFiles } from '../../skill/scan/scan.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { isRemnantOf } from '../../support/disk/damage.ts';
import { SkillCentralError } from '../../support/error.ts';
import { findBranches, isMixOf, mergeBranches } from './branches.ts';
import { findPatch } from './find-patch.ts';
import { checkedFiles, createPatch, pairByPath, tryPatch } from './format.ts';
import { type HandEdits, readHandEdits, withHandEdits } from './hand-edits.ts';
import { madeOn, withHeader } from './header.ts';
import { OpenConflicts, type PatchJob } from './job.ts';
import { readLockedPatch, readPatchFile, stalePatchError } from './store.ts';
import type { PatchOutcome, PatchTask } from './task.ts';
import { carry, versionOf } from './versions.ts';

/** The team's files at the job's pin, and the patch that they came from, if one patch says it all. */
interface Team {
  files: SkillFile[];
  patch?: Buffer | undefined;
}

export async function workOutPatch(job: PatchJob, task: PatchTask): Promise<PatchOutcome> {
  const { transaction, skill, upstream, resolved } = job;
  const { source, id, servedId } = skill;
  try {
    const edits = task.records ? await readHandEdits(job, task.force) : undefined;
    const team = await teamFiles(job, task, edits);
    const name = { file: shown(transaction.project, patchFileOf(transaction.project, source, id)), id: servedId };
    const files = checkedFiles(edits ? await withHandEdits(job, edits, team.files) : team.files, upstream.files, name);
    const paths = pairByPath(upstream.files, files).map(({ path }) => path);

    // A patch that still gives these files stays as it is, so that no commit changes for nothing.
    const isOnPin = team.patch && (madeOn(team.patch)?.integrity ?? task.previous?.integrity) === upstream.integrity;
    const patched = team.patch && isOnPin && tryPatch(upstream.files, team.patch, name);
    const stays = task.keepsFile || (patched && paths.length > 0 && pairByPath(patched, files).length === 0);
    const fresh =
      paths.length > 0 && !stays ? withHeader(originOf(skill), createPatch(upstream.files, files)) : undefined;
    const patch = stays ? team.patch : fresh;
    // The scan must see what the agent will.
    const findings = [...upstream.findings, ...scanFiles(files, id)];
    const content = { files, manifest: manifestOf(files), findings, patch };
    return { source, id, patch, content, paths, resolved, read: edits?.read };
  } catch (error) {
    if (!(error instanceof OpenConflicts)) throw error;
    return { source, id, patch: undefined, conflicts: error.conflicts };
  }
}

async function teamFiles(job: PatchJob, task: PatchTask, edits: HandEdits | undefined): Promise<Team> {
  const { transaction, skill, upstream } = job;
  const { project } = transaction;
  const { source, id } = skill;
  const hash = task.previous?.patch;
  const pinned: Origin = task.previous ?? originOf(skill);
  const from = async (patch: Buffer | undefined): Promise<Team> =>
    patch?.length ? { patch, files: await carry(job, await versionOf(job, pinned, patch)) } : { files: upstream.files };

  const onDisk = readPatchFile(project, source, id);
  const locked = hash === undefined ? undefined : readLockedPatch(project, source, id, hash);
  if (locked && !task.isContested) return from(locked);

  const branches = hash === undefined && !task.isContested ? undefined : await findBranches(job, onDisk);
  if (branches && (task.isContested || onDisk?.length) && (await isMixOf(job, branches, onDisk))) {
    if (task.keepsFile) throw unmergedError(job);
    const merged = await mergeBranches(job, branches);
    return { files: merged ? await carry(job, merged) : upstream.files };
  }
  // Someone merged the two patches by hand; or the skill is new to the lock, and its patch file still stands.
  if (task.isContested || !task.previous) return from(onDisk);
  if (!task.records) throw stalePatchError(project, skill);

  if (hash === undefined) {
    if (!onDisk?.length || !edits || pairByPath(edits.base ?? [], edits.files).length === 0) return from(onDisk);
    if (task.force) return from(undefined);
    const hint =
      'delete it or give `--force`; or drop your edits with `skill-central install --force`, and run this again to take it';
    throw new SkillCentralError('EXISTS', 'holds a patch that the lock does not know', hint, placeOf(job));
  }
  const whole = await findPatch(transaction, skill, hash);
  if (onDisk?.length && !(whole && isDamaged(onDisk, whole))) return from(onDisk);
  if (whole) return from(whole);
  // The installed copy is then the last that has the patch in it.
  if (edits && recordsPin(installOf(transaction.receipt, skill)?.record, skill))
    return { files: edits.base ?? edits.files };
  const hint = `get it from whoever committed the lock, or give it up with \`skill-central patch --drop ${source}/${id}\``;
  throw new SkillCentralError('STALE_PATCH', 'is lost: neither git nor the installed skill has it', hint, placeOf(job));
}

/** A patch that is cut short between two hunks still applies, so any start of it counts as damage. */
function isDamaged(onDisk: Buffer, whole: Buffer): boolean {
  return isRemnantOf(onDisk, whole) || whole.subarray(0, onDisk.length).equals(onDisk);
}

function unmergedError(job: PatchJob): SkillCentralError {
  const hint = 'run `skill-central install --no-frozen` to merge them, and commit the patch and the lock';
  return new SkillCentralError('FROZEN', "holds git's mix of two branches' patches", hint, placeOf(job));
}

function placeOf({ transaction: { project }, skill: { source, id } }: PatchJob): { file: string } {
  return { file: shown(project, patchFileOf(project, source, id)) };
}
