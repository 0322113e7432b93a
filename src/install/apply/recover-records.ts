/** Without its record in the receipt, an old install would pass for hand edits. So we work out what was installed. */

import { type Lock, type LockedSkill, lockedSkillsOf, originOf, skillKey } from '../../project/lock/lock.ts';
import { inspectFolder, manifestFrom } from '../../project/receipt/inspect.ts';
import { type InstallRecord, recordFor, slotFolder } from '../../project/receipt/receipt.ts';
import { integrityOf, manifestOf } from '../../skill/integrity.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { cachedCommits } from '../../sources/git/cache.ts';
import { groupBy } from '../../support/collections.ts';
import { hasCode } from '../../support/error.ts';
import { readFound } from '../contents/installed-copy.ts';
import { readLocked } from '../contents/upstream.ts';
import { pastLocks } from '../history.ts';
import { findPatch } from '../patches/find-patch.ts';
import { diffOf, pairByPath } from '../patches/format.ts';
import { OpenConflicts } from '../patches/job.ts';
import { carry, versionOf } from '../patches/versions.ts';
import type { Transaction } from '../transaction.ts';

/** A version of a skill that may be the installed one. */
interface Guess {
  record: InstallRecord;
  files: SkillFile[];
}

const MOST_GUESSES = 20;

/** Records for these installed skills, by slot. One whose version cannot be told gets none. */
export async function recoverRecords(
  transaction: Transaction,
  skills: readonly LockedSkill[],
): Promise<Record<string, InstallRecord>> {
  let history: Promise<Map<string, LockedSkill[]>> | undefined;
  const records: Record<string, InstallRecord> = {};
  for (const skill of skills) {
    const folder = slotFolder(transaction.project, skill.slot);
    const found = inspectFolder(folder, []);
    if (!found?.isFolder || found.files.length === 0) continue;
    const files = await readFound(folder, found);
    const earlier = async (): Promise<LockedSkill[]> =>
      (await (history ??= entriesOfPastLocks(transaction))).get(skillKey(skill)) ?? [];
    const integrity = integrityOf(manifestFrom(found.files));
    const isIt = ({ locked }: LockedSkill): boolean => !locked.patch && locked.integrity === integrity;
    // An unedited skill with no patch is known by its hash alone.
    const same = isIt(skill) ? skill : (await earlier()).find(isIt);
    const record = same
      ? recordFor(same, { files, manifest: manifestOf(files) })
      : await nearest(guesses(transaction, skill, earlier), folder, skill.locked.patch);
    if (record) records[skill.slot] = record;
  }
  return records;
}

/** The guess that differs from the folder in the fewest lines. A guess that cannot be read might be a nearer one. */
async function nearest(
  all: AsyncIterable<Guess | undefined>,
  folder: string,
  lockedPatch: string | undefined,
): Promise<InstallRecord | undefined> {
  let best: { record: InstallRecord; distance: number } | undefined;
  let isUnsure = false;
  for await (const guess of all) {
    isUnsure ||= !guess;
    const found = guess && inspectFolder(folder, guess.record.files);
    if (!guess || !found) continue;
    const pairs = pairByPath(guess.files, await readFound(folder, found));
    if (pairs.length === 0) return guess.record;
    const changed = pairs.flatMap(({ old, now }) => diffOf(old, now).hunks.flatMap(({ lines }) => lines));
    const distance = changed.filter((line) => !line.startsWith(' ')).length;
    if (!best || distance < best.distance) best = { record: guess.record, distance };
  }
  // Taking lines out of the lock's patch looks just like editing an earlier version.
  return isUnsure || best?.record.patch !== lockedPatch ? undefined : best?.record;
}

/** The lock's version, then those of earlier locks, then the commits that this machine has fetched. */
async function* guesses(
  transaction: Transaction,
  skill: LockedSkill,
  earlier: () => Promise<LockedSkill[]>,
): AsyncGenerator<Guess | undefined> {
  yield await read(transaction, skill);
  const identity = ({ locked }: LockedSkill): string => `${locked.integrity} ${locked.patch}`;
  const distinct = new Map((await earlier()).map((entry) => [identity(entry), entry]));
  distinct.delete(identity(skill));
  for (const entry of [...distinct.values()].slice(0, MOST_GUESSES))
    yield await read(transaction, { ...entry, from: { ...entry.from, request: skill.from.request } });

  const remote = (await transaction.remotes())(skill.from.request.git);
  for (const commit of cachedCommits(remote).slice(0, MOST_GUESSES)) {
    const locked = { ...skill.locked, patch: undefined };
    const guess = await read(transaction, { ...skill, locked, from: { ...skill.from, commit, tag: undefined } });
    if (guess) yield guess;
  }
}

async function read(transaction: Transaction, entry: LockedSkill): Promise<Guess | undefined> {
  const { id, locked } = entry;
  try {
    const upstream = (await readLocked(transaction, [entry])).get(id);
    const patch = locked.patch === undefined ? undefined : await findPatch(transaction, entry, locked.patch);
    if (!upstream || (locked.patch && !patch)) return undefined;
    const skill = { ...entry, locked: { ...locked, integrity: upstream.integrity } };
    const job = { transaction, skill, upstream, resolved: [] };
    const files = await carry(job, await versionOf(job, originOf(skill), patch));
    return { files, record: recordFor(skill, { files, manifest: manifestOf(files), patch }) };
  } catch (error) {
    if (error instanceof OpenConflicts || hasCode(error, 'COMMIT_GONE', 'STALE_PATCH')) return undefined;
    throw error;
  }
}

async function entriesOfPastLocks({ project }: Transaction): Promise<Map<string, LockedSkill[]>> {
  const locks: Lock[] = [];
  for await (const lock of pastLocks(project)) locks.push(lock);
  return groupBy(locks.flatMap(lockedSkillsOf), skillKey);
}
