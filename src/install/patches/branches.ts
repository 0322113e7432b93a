/** Finds what git was merging when it left a lock or a patch unmerged, and merges the skill's files in its place. */
import { firstConflictLine } from '../../project/lock/conflict-markers.ts';
import { LOCKFILE_VERSION, type Lock, lockedSkillsOf, type Origin, originOf } from '../../project/lock/lock.ts';
import { type Project, patchFileOf } from '../../project/project.ts';
import { own } from '../../support/collections.ts';
import { askGit, conflictStages, contentsAt, lastMerge, parsePastLock } from '../history.ts';
import { findPatch, requirePatch } from './find-patch.ts';
import { mergeAndResolve, type PatchJob } from './job.ts';
import { mergeFiles } from './merge-files.ts';
import { carriedIfClean, type Version, versionOf } from './versions.ts';

/** The locks of a merge. Branches that have merged each other have two bases, whose own merge is the base. */
export interface Branches {
  base: Lock | Branches | undefined;
  ours: Lock;
  theirs: Lock;
}

const LABELS = ['your patch', 'the other branch'] as const;
const NO_LOCK: Lock = { lockfileVersion: LOCKFILE_VERSION, sources: {} };

/** The merge that gave the skill the patch hashes which the lock has now, and the patch file `onDisk`. */
export async function findBranches(job: PatchJob, onDisk: Buffer | undefined): Promise<Branches | undefined> {
  const { project, lock } = job.transaction;
  const file = patchFileOf(project, job.skill.source, job.skill.id);
  const inLock = [lock.ours, lock.conflict?.theirs ?? lock.ours].map((side) => entryIn(job, side)?.patch);
  const searches = [
    async () =>
      (await askGit(project, 'rev-parse', '-q', '--verify', 'MERGE_HEAD'))[0]
        ? between(project, 'HEAD', 'MERGE_HEAD')
        : undefined,
    () => inIndex(project),
    async () => {
      const [merge = '', ours, theirs] = await lastMerge(project, [project.lockFile, file]);
      if (!ours || !theirs) return undefined;
      const [committed] = await contentsAt(project, file, [merge]);
      const isAsMerged = committed && onDisk ? committed.equals(onDisk) : committed === onDisk;
      return isAsMerged ? between(project, ours, theirs) : undefined;
    },
  ];
  for (const search of searches) {
    const found = await search();
    const hashes = found && [found.ours, found.theirs].map((side) => entryIn(job, side)?.patch);
    if (hashes && inLock.every((hash) => hashes.includes(hash))) return found;
  }
  return lock.conflict && { base: undefined, ours: lock.ours, theirs: lock.conflict.theirs };
}

/** Whether a patch file is git's doing: it has conflict markers, or no line but those of the two branches' patches. */
export async function isMixOf(job: PatchJob, branches: Branches, onDisk: Buffer | undefined): Promise<boolean> {
  const text = onDisk?.toString('latin1') ?? '';
  if (firstConflictLine(text) !== undefined) return true;
  const hashes = [branches.ours, branches.theirs].flatMap((lock) => entryIn(job, lock)?.patch ?? []);
  const patches = await Promise.all(hashes.map((hash) => findPatch(job.transaction, job.skill, hash)));
  if (patches.includes(undefined)) return false;
  const known = new Set(patches.flatMap((patch) => patch?.toString('latin1').split('\n') ?? []));
  return text.split('\n').every((line) => line === '' || known.has(line));
}

export function mergeBranches(job: PatchJob, branches: Branches): Promise<Version | undefined> {
  return merge(job, branches, (sides) => mergeAndResolve(job, sides, LABELS));
}

async function merge(
  job: PatchJob,
  branches: Branches,
  mergeSides: (sides: Parameters<typeof mergeFiles>[1]) => Promise<Version['files']>,
): Promise<Version | undefined> {
  const [ours, theirs] = [await versionIn(job, branches.ours), await versionIn(job, branches.theirs)];
  if (!ours || !theirs) return ours ?? theirs;
  const found = branches.base && (await versionIn(job, branches.base));
  const leadsTheirs =
    found?.integrity === ours.integrity ||
    (found?.integrity !== theirs.integrity && ours.integrity !== job.upstream.integrity);
  const [ahead, behind] = leadsTheirs ? [theirs, ours] : [ours, theirs];
  // Two versions of upstream are no conflict. So where both branches moved the pin, the base moves to the older one.
  const base = found && ((await carriedIfClean(job, found, behind)) ?? found).files;
  // Branches that each added the skill began with upstream's files.
  const start = base ?? (branches.base && behind.upstream);
  return { ...ahead, files: await mergeSides({ base: start, ours: ours.files, theirs: theirs.files }) };
}

async function versionIn(job: PatchJob, side: Lock | Branches): Promise<Version | undefined> {
  // As in git, a conflict between two bases stays in the base, markers and all.
  if (!('sources' in side))
    return merge(job, side, async (sides) => (await mergeFiles(job.transaction.project.context, sides, LABELS)).files);
  const entry = entryIn(job, side);
  return entry && versionOf(job, entry, await patchIn(job, side));
}

function entryIn({ skill }: PatchJob, { sources }: Lock): (Origin & { patch: string | undefined }) | undefined {
  const source = own(sources, skill.source);
  const entry = source && lockedSkillsOf({ sources: { source } }).find(({ id }) => id === skill.id);
  return entry && { ...originOf(entry), patch: entry.locked.patch };
}

async function patchIn(job: PatchJob, lock: Lock): Promise<Buffer | undefined> {
  const hash = entryIn(job, lock)?.patch;
  return hash === undefined ? undefined : requirePatch(job.transaction, job.skill, hash);
}

async function between(project: Project, ourCommit: string, theirCommit: string): Promise<Branches | undefined> {
  const [first, second] = await askGit(project, 'merge-base', '--all', ourCommit, theirCommit);
  const [ours, theirs, base] = (
    await contentsAt(project, project.lockFile, [ourCommit, theirCommit, first ?? 'none'])
  ).map(lockOf);
  return (
    ours &&
    theirs && { ours, theirs, base: first && second ? await between(project, first, second) : first ? base : undefined }
  );
}

async function inIndex(project: Project): Promise<Branches | undefined> {
  const [base, ours, theirs] = (await conflictStages(project, project.lockFile)).map(lockOf);
  return ours && theirs && { base, ours, theirs };
}

function lockOf(content: Buffer | undefined): Lock | undefined {
  return content ? parsePastLock(content) : NO_LOCK;
}
