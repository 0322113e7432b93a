import { type Lock, originIn } from '../../../project/lock/lock.ts';
import type { SkillFile } from '../../../skill/skill.ts';
import { requirePatch } from '../find-patch.ts';
import { mergeAndResolve, type PatchJob } from '../job.ts';
import { carriedIfClean, type Version, versionOf } from '../versions.ts';
import type { Branches } from './branches.ts';
import { mergeFiles, type ThreeWays } from './merge-files.ts';

const LABELS = ['your patch', 'the other branch'] as const;

/** Merges the skill's files as two branches have them. Nothing if neither has the skill. */
export async function mergeBranches(
  job: PatchJob,
  branches: Branches,
  merge = (sides: ThreeWays): Promise<SkillFile[]> => mergeAndResolve(job, sides, LABELS),
): Promise<Version | undefined> {
  const [ours, theirs] = [await versionIn(job, branches.ours), await versionIn(job, branches.theirs)];
  if (!ours || !theirs) return ours ?? theirs;
  const start = branches.base && (await versionIn(job, branches.base));
  const hasMoved = (side: Version): boolean => side.integrity !== start?.integrity;
  const isOursNewer = hasMoved(ours) && (!hasMoved(theirs) || ours.integrity === job.upstream.integrity);
  const [newer, older] = isOursNewer ? [ours, theirs] : [theirs, ours];
  // Two versions of upstream are no conflict. So where both branches moved the pin, the base moves to the older one.
  const moved = start && ((await carriedIfClean(job, start, older)) ?? start);
  // Branches that each added the skill began with upstream's files.
  const base = moved?.files ?? (branches.base && older.upstream);
  return { ...newer, files: await merge({ base, ours: ours.files, theirs: theirs.files }) };
}

async function versionIn(job: PatchJob, side: Lock | Branches): Promise<Version | undefined> {
  const { transaction, skill } = job;
  // As in git, a conflict between two bases stays in the base, markers and all.
  if (!('sources' in side))
    return mergeBranches(
      job,
      side,
      async (sides) => (await mergeFiles(transaction.project.context, sides, LABELS)).files,
    );
  const entry = originIn(side, skill);
  const patch = entry?.patch === undefined ? undefined : await requirePatch(transaction, skill, entry.patch);
  return entry && versionOf(job, entry, patch);
}
