/** Finds what git was merging when it left a lock or a patch unmerged. */
import { firstConflictLine } from '../../../project/lock/conflict-markers.ts';
import { LOCKFILE_VERSION, type Lock, originIn } from '../../../project/lock/lock.ts';
import { type Project, patchFileOf } from '../../../project/project.ts';
import { contentHash } from '../../../skill/integrity.ts';
import { askGit, conflictStages, contentsAt, lastMerge, parsePastLock } from '../../history.ts';
import type { Transaction } from '../../transaction.ts';
import { findPatch } from '../find-patch.ts';
import type { PatchJob } from '../job.ts';

/** The locks of a merge. Branches that have merged each other have two bases, whose own merge is the base. */
export interface Branches {
  base: Lock | Branches | undefined;
  ours: Lock;
  theirs: Lock;
}

const NO_LOCK: Lock = { lockfileVersion: LOCKFILE_VERSION, sources: {} };
/** Git is asked once a command, however many patches there are. */
const unfinishedMerges = new WeakMap<Transaction, Promise<(Branches | undefined)[]>>();

/** The merge that left the skill's lock entry and its patch file as they are, unless a person has settled it since. */
export async function findBranches(job: PatchJob, onDisk: Buffer | undefined): Promise<Branches | undefined> {
  const { transaction, skill } = job;
  const { project, lock } = transaction;
  const file = patchFileOf(project, skill.source, skill.id);
  const hasMarkers = firstConflictLine(onDisk?.toString('latin1') ?? '') !== undefined;
  const isAsIn = async (commit: string): Promise<boolean> =>
    hasMarkers || (onDisk !== undefined && (await contentsAt(project, file, [commit]))[0]?.equals(onDisk) === true);
  const fits = (branches: Branches | undefined): boolean =>
    branches !== undefined &&
    [lock.ours, lock.conflict?.theirs ?? lock.ours].every((side) =>
      [branches.ours, branches.theirs].some((one) => originIn(one, skill)?.patch === originIn(side, skill)?.patch),
    );

  if (!unfinishedMerges.has(transaction))
    unfinishedMerges.set(transaction, Promise.all([underWay(project), inIndex(project)]));
  // Git remembers a conflict long after its merge, so a file that was edited since is not its doing.
  let found = lock.conflict || (await isAsIn(':0')) ? (await unfinishedMerges.get(transaction))?.find(fits) : undefined;
  if (!found) {
    const [merge = '', ours, theirs] = await lastMerge(project, [project.lockFile, file]);
    found = [ours && theirs && (await isAsIn(merge)) ? await between(project, ours, theirs) : undefined].find(fits);
  }
  found ??= lock.conflict && { base: undefined, ours: lock.ours, theirs: lock.conflict.theirs };
  return found && (hasMarkers || (await isGitsMix(job, found, onDisk))) ? found : undefined;
}

/** Whether git left a patch file like this, as opposed to a person who deleted it, picked a side or typed in it. */
async function isGitsMix(
  { transaction, skill }: PatchJob,
  { base, ours, theirs }: Branches,
  onDisk: Buffer | undefined,
): Promise<boolean> {
  if (!onDisk) return false;
  const hashes = [ours, theirs].flatMap((lock) => originIn(lock, skill)?.patch ?? []);
  const baseHash = base && 'sources' in base ? originIn(base, skill)?.patch : undefined;
  const bothChanged = hashes.length === 2 && !hashes.includes(baseHash ?? '');
  if (hashes.includes(contentHash(onDisk))) return !bothChanged;
  const patches = await Promise.all(hashes.map((hash) => findPatch(transaction, skill, hash)));
  const known = new Set(patches.flatMap((patch) => patch?.toString('latin1').split('\n') ?? []));
  return (
    !patches.includes(undefined) &&
    onDisk
      .toString('latin1')
      .split('\n')
      .every((line) => known.has(line))
  );
}

async function underWay(project: Project): Promise<Branches | undefined> {
  const [other] = await askGit(project, 'rev-parse', '--quiet', '--verify', 'MERGE_HEAD');
  return other === undefined ? undefined : between(project, 'HEAD', other);
}

/** A rebase, a cherry-pick and a stash pop all leave the three locks in the index. */
async function inIndex(project: Project): Promise<Branches | undefined> {
  const [base, ours, theirs] = (await conflictStages(project, project.lockFile)).map(lockOf);
  return ours && theirs && { base, ours, theirs };
}

async function between(project: Project, ourCommit: string, theirCommit: string): Promise<Branches | undefined> {
  const [first, second] = await askGit(project, 'merge-base', '--all', ourCommit, theirCommit);
  const commits = [ourCommit, theirCommit, ...(first && !second ? [first] : [])];
  const [ours, theirs, base] = (await contentsAt(project, project.lockFile, commits)).map(lockOf);
  return ours && theirs && { ours, theirs, base: first && second ? await between(project, first, second) : base };
}

function lockOf(content: Buffer | undefined): Lock | undefined {
  return content ? parsePastLock(content) : NO_LOCK;
}
