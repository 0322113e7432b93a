import { type Lock, type LockedSkill, lockedSkillsOf, type Origin, originOf } from '../../project/lock/lock.ts';
import type { WrittenFile } from '../../project/receipt/inspect.ts';
import { contentHash } from '../../skill/integrity.ts';
import type { Content } from '../fetch/upstream.ts';
import { type Intent, skillKey } from '../intent.ts';
import type { ResolvedLock } from '../resolve/resolve-lock.ts';
import type { Transaction } from '../transaction.ts';
import type { Conflict } from './conflicts.ts';
import { madeOn } from './header.ts';
import { readLockedPatch, readPatchFile } from './store.ts';

/** What is known of a skill's patch before any of the skill's files are read. */
export interface PatchTask {
  /** Its lock entry until now, if it had one. */
  previous: (Origin & { patch: string | undefined }) | undefined;
  /** The two sides of a conflicted lock disagree on its patch. */
  isContested: boolean;
  /** Its hand edits are to go into the patch. */
  records: boolean;
  force: boolean;
  /** Neither the patch file nor the lock may change. */
  keepsFile: boolean;
  /** The patch has to be worked out, even if the installed skill needs no change. */
  isPressing: boolean;
}

export interface PatchOutcome {
  source: string;
  id: string;
  /** None if it is dropped, if upstream has all of it, or while there are conflicts. */
  patch: Buffer | undefined;
  content?: Content;
  /** The files that it changes. */
  paths?: string[];
  conflicts?: Conflict[];
  resolved?: Conflict[];
  /** The edited files that went into it. */
  read?: WrittenFile[] | undefined;
}

/** By `skillKey`, for each of the skills that has a patch or may get one. */
export function patchTasks(
  transaction: Transaction,
  draft: ResolvedLock,
  placements: readonly LockedSkill[],
  intent: Intent,
): Map<string, PatchTask> {
  const { project, lock } = transaction;
  const [previous, ours, theirs] = [draft.previous, lock.ours, lock.conflict?.theirs].map(entriesOf);
  const tasks = new Map<string, PatchTask>();
  for (const placement of placements) {
    const { source, id, locked } = placement;
    const key = skillKey(placement);
    const old = previous?.get(key);
    const records = intent.record?.has(key) === true;
    const isContested = theirs !== undefined && ours?.get(key)?.locked.patch !== theirs.get(key)?.locked.patch;
    const hasPatch = old ? old.locked.patch !== undefined : readPatchFile(project, source, id) !== undefined;
    if (intent.drop?.has(key) || !(hasPatch || records || isContested)) continue;

    // Reading checks the hash, so even an install with nothing to do notices a patch that was altered.
    const patch = old?.locked.patch === undefined ? undefined : readLockedPatch(project, source, id, old.locked.patch);
    const keepsFile = intent.frozen === true;
    const base = patch && (madeOn(patch) ?? old?.locked);
    tasks.set(key, {
      previous: old && { ...originOf(old), patch: old.locked.patch },
      isContested,
      records,
      force: intent.force?.(key) === true,
      keepsFile,
      isPressing: records || isContested || !patch || (!keepsFile && base?.integrity !== locked.integrity),
    });
  }
  return tasks;
}

/** The lock with the hashes of these patches. It is the same object if they change nothing. */
export function withPatches(lock: Lock, outcomes: Iterable<PatchOutcome>): Lock {
  let result = lock;
  for (const { source, id, patch, conflicts } of outcomes) {
    const [from, hash] = [result.sources[source], patch && contentHash(patch)];
    const locked = from?.skills[id];
    if (!from || !locked || conflicts || locked.patch === hash) continue;
    const skills = { ...from.skills, [id]: { ...locked, patch: hash } };
    result = { ...result, sources: { ...result.sources, [source]: { ...from, skills } } };
  }
  return result;
}

function entriesOf(lock: Lock | undefined): Map<string, LockedSkill> | undefined {
  return lock && new Map(lockedSkillsOf(lock).map((placement) => [skillKey(placement), placement]));
}
