import {
  type EntryChange,
  entryOf,
  type LockedSkill,
  originIn,
  type PatchedOrigin,
  type SkillName,
  skillKey,
} from '../../project/lock/lock.ts';
import type { WrittenFile } from '../../project/receipt/inspect.ts';
import { contentHash } from '../../skill/integrity.ts';
import type { Content } from '../contents/upstream.ts';
import { type Intent, mayChangeLock } from '../intent.ts';
import type { ResolvedLock } from '../resolve/resolve-lock.ts';
import type { Transaction } from '../transaction.ts';
import { madeOn } from './header.ts';
import type { Conflict } from './merge/conflicts.ts';
import { readLockedPatch, readPatchFile } from './store.ts';

/** What is known of a skill's patch before any of the skill's files are read. */
export interface PatchTask {
  /** Its lock entry until now, if it had one. */
  previous: PatchedOrigin | undefined;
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

export interface PatchOutcome extends SkillName {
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
  resolved: ResolvedLock,
  skills: readonly LockedSkill[],
  intent: Intent,
): Map<string, PatchTask> {
  const { project, lock } = transaction;
  const theirs = lock.conflict?.theirs;
  const tasks = new Map<string, PatchTask>();
  for (const skill of skills) {
    const { source, id, locked } = skill;
    const previous = originIn(resolved.previous, skill);
    const action = intent.actionFor(skill);
    const records = action === 'record' || action === 'record all';
    const isContested = theirs !== undefined && entryOf(lock.ours, skill)?.patch !== entryOf(theirs, skill)?.patch;
    const hasPatch = previous ? previous.patch !== undefined : readPatchFile(project, source, id) !== undefined;
    if (action === 'drop patch' || !(hasPatch || records || isContested)) continue;

    // Reading checks the hash, so even an install with nothing to do notices a patch that was altered.
    const patch = previous?.patch === undefined ? undefined : readLockedPatch(project, source, id, previous.patch);
    const keepsFile = !mayChangeLock(intent.lock);
    // A command that was killed may have replaced the file, and not yet the lock.
    const isOnFile = patch !== undefined && readPatchFile(project, source, id)?.equals(patch) === true;
    const base = patch && (madeOn(patch) ?? previous);
    tasks.set(skillKey(skill), {
      previous,
      isContested,
      records,
      force: action === 'record all',
      keepsFile,
      isPressing: records || isContested || !isOnFile || (!keepsFile && base?.integrity !== locked.integrity),
    });
  }
  return tasks;
}

/** The lock's new `patch` values. While a patch has conflicts, its old one stays. */
export function patchEntries(outcomes: Iterable<PatchOutcome>): EntryChange[] {
  return [...outcomes].flatMap((outcome) =>
    outcome.conflicts ? [] : { skill: outcome, fields: { patch: outcome.patch && contentHash(outcome.patch) } },
  );
}
