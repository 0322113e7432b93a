/** Patches are never merged as text. Each is applied to the files that it was made on, and the results are merged. */
import { type LockedSkill, lockedSkillsOf, type Origin, originOf } from '../../project/lock/lock.ts';
import { contentHash } from '../../skill/integrity.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { hasCode } from '../../support/error.ts';
import { installedUpstream } from '../contents/installed-copy.ts';
import { readLocked } from '../contents/upstream.ts';
import { pastLocks } from '../history.ts';
import type { Transaction } from '../transaction.ts';
import { applyPatch, tryPatch } from './format.ts';
import { madeOn } from './header.ts';
import { mergeAndResolve, type PatchJob, patchNameOf, withResolutions } from './job.ts';
import { mergeFiles } from './merge/merge-files.ts';
import { placeWithoutBase } from './merge/without-base.ts';

/** A skill as a team had it at some time. */
export interface Version {
  /** Upstream's files, with their integrity. */
  upstream: SkillFile[];
  integrity: string;
  /** Those files with the team's changes. */
  files: SkillFile[];
}

const AGAINST_UPSTREAM = ['your patch', 'upstream'] as const;

/** The version that a lock entry and its patch stand for. */
export async function versionOf(job: PatchJob, pinned: Origin, patch: Buffer | undefined): Promise<Version> {
  const version = patch ? await patchedVersion(job, pinned, patch) : await plainVersion(job, pinned);
  // An unpatched skill whose commit is gone holds nobody's work, so any upstream can stand for it.
  if (!version) return unpatched(job.upstream.files, job.upstream.integrity);
  if (version.integrity === pinned.integrity) return version;
  const pin = await plainVersion(job, pinned);
  return (pin && (await carriedIfClean(job, version, pin))) ?? version;
}

/** The version's files once upstream has moved to the job's pin. */
export async function carry(job: PatchJob, { upstream, integrity, files }: Version): Promise<SkillFile[]> {
  if (integrity === job.upstream.integrity) return files;
  return mergeAndResolve(job, { base: upstream, ours: files, theirs: job.upstream.files }, AGAINST_UPSTREAM);
}

/** The version on the upstream of `onto`, unless that takes a person. */
export async function carriedIfClean(job: PatchJob, version: Version, onto: Version): Promise<Version | undefined> {
  const sides = { base: version.upstream, ours: version.files, theirs: onto.upstream };
  const { files, conflicts } = await mergeFiles(job.transaction.project.context, sides, AGAINST_UPSTREAM);
  return conflicts.length === 0 ? { ...onto, files } : undefined;
}

/** Upstream's files as they were at another pin, or nothing if that commit is gone. */
async function readOrigin(
  transaction: Transaction,
  skill: LockedSkill,
  origin: Origin,
): Promise<SkillFile[] | undefined> {
  const installed = await installedUpstream(transaction, skill, origin.integrity);
  if (installed) return installed.files;
  try {
    const from = { ...skill.from, commit: origin.commit, tag: origin.tag };
    const locked = { ...skill.locked, path: origin.path, omit: origin.omit };
    const upstream = (await readLocked(transaction, [{ ...skill, from, locked }])).get(skill.id);
    return upstream?.integrity === origin.integrity ? upstream.files : undefined;
  } catch (error) {
    if (hasCode(error, 'COMMIT_GONE')) return undefined;
    throw error;
  }
}

async function plainVersion(job: PatchJob, origin: Origin): Promise<Version | undefined> {
  const { transaction, skill, upstream } = job;
  const files = origin.integrity === upstream.integrity ? upstream.files : await readOrigin(transaction, skill, origin);
  return files && unpatched(files, origin.integrity);
}

async function patchedVersion(job: PatchJob, pinned: Origin, patch: Buffer): Promise<Version> {
  const { transaction, upstream } = job;
  const name = patchNameOf(job);
  const header = madeOn(patch);
  const base = await plainVersion(job, header ?? pinned);
  if (base && header) return { ...base, files: applyPatch(base.upstream, patch, name) };
  const files = base && tryPatch(base.upstream, patch, name);
  if (base && files) return { ...base, files };

  // A merge may have put a patch that names no commit beside another pin. An earlier lock has the right one.
  for await (const origin of header ? [] : pinsOfPatch(job, contentHash(patch))) {
    const earlier = await plainVersion(job, origin);
    const patched = earlier && tryPatch(earlier.upstream, patch, name);
    if (earlier && patched) return { ...earlier, files: patched };
  }
  const placed = await placeWithoutBase(transaction.project.context, upstream.files, patch, name, AGAINST_UPSTREAM);
  return { ...unpatched(upstream.files, upstream.integrity), files: withResolutions(job, placed, AGAINST_UPSTREAM) };
}

async function* pinsOfPatch({ transaction, skill }: PatchJob, hash: string): AsyncGenerator<Origin> {
  for await (const lock of pastLocks(transaction.project)) {
    yield* lockedSkillsOf(lock)
      .filter(({ id, locked }) => id === skill.id && locked.patch === hash)
      .map(originOf);
  }
}

function unpatched(upstream: SkillFile[], integrity: string): Version {
  return { upstream, integrity, files: upstream };
}
