/** Without its record in the receipt, an old install would pass for hand edits. So we work out what was installed. */
import { inspectFolder, manifestFrom } from '../project/inspect.ts';
import { type Lock, originOf, type Placement, placementsOf } from '../project/lock.ts';
import { type InstallRecord, recordFor, slotFolder } from '../project/receipt.ts';
import { integrityOf, manifestOf } from '../skill/integrity.ts';
import type { SkillFile } from '../skill/skill.ts';
import { cachedCommits } from '../sources/cached-commits.ts';
import { hasCode } from '../support/error.ts';
import { readLocked } from './content.ts';
import { pastLocks } from './history.ts';
import { readFound } from './installed-copy.ts';
import { skillKey } from './intent.ts';
import { findPatch } from './patches/find-patch.ts';
import { diffOf, pairByPath } from './patches/format.ts';
import { OpenConflicts } from './patches/job.ts';
import { carry, versionOf } from './patches/versions.ts';
import type { Workspace } from './workspace.ts';

/** A version of a skill that may be the installed one. */
interface Guess {
  record: InstallRecord;
  files: SkillFile[];
}

const MOST_GUESSES = 20;

/** Records for these installed skills, by slot. One whose version cannot be told gets none. */
export async function recoverRecords(
  workspace: Workspace,
  placements: readonly Placement[],
): Promise<Record<string, InstallRecord>> {
  let history: Promise<Map<string, Placement>[]> | undefined;
  const records: Record<string, InstallRecord> = {};
  for (const placement of placements) {
    const folder = slotFolder(workspace.project, placement.slot);
    const found = inspectFolder(folder, []);
    if (!found?.isFolder || found.files.length === 0) continue;
    const files = await readFound(folder, found);
    const earlier = async (): Promise<Placement[]> =>
      (await (history ??= entriesOfPastLocks(workspace))).flatMap((entries) => entries.get(skillKey(placement)) ?? []);
    const isAsLocked = !placement.locked.patch && integrityOf(manifestFrom(found.files)) === placement.locked.integrity;
    const record = isAsLocked
      ? recordFor(placement, { files, manifest: manifestOf(files) })
      : await nearest(guesses(workspace, placement, earlier), folder);
    if (record) records[placement.slot] = record;
  }
  return records;
}

/** The guess that differs from the folder in the fewest lines. A guess that cannot be read might be a nearer one. */
async function nearest(all: AsyncIterable<Guess | undefined>, folder: string): Promise<InstallRecord | undefined> {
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
  return isUnsure ? undefined : best?.record;
}

/** The lock's version, then those of earlier locks, then the commits that this machine has fetched. */
async function* guesses(
  workspace: Workspace,
  placement: Placement,
  earlier: () => Promise<Placement[]>,
): AsyncGenerator<Guess | undefined> {
  yield await read(workspace, placement);
  const identity = ({ locked }: Placement): string => `${locked.integrity} ${locked.patch}`;
  const distinct = new Map((await earlier()).map((entry) => [identity(entry), entry]));
  distinct.delete(identity(placement));
  for (const entry of [...distinct.values()].slice(0, MOST_GUESSES))
    yield await read(workspace, { ...entry, from: { ...entry.from, request: placement.from.request } });

  const remote = (await workspace.remotes())(placement.from.request.git);
  for (const commit of cachedCommits(remote).slice(0, MOST_GUESSES)) {
    const locked = { ...placement.locked, patch: undefined };
    const guess = await read(workspace, { ...placement, locked, from: { ...placement.from, commit, tag: undefined } });
    if (guess) yield guess;
  }
}

async function read(workspace: Workspace, entry: Placement): Promise<Guess | undefined> {
  const { source, id, from, locked } = entry;
  try {
    const upstream = (await readLocked(workspace, source, from, [[id, locked]])).get(id);
    const patch = locked.patch === undefined ? undefined : await findPatch(workspace, entry, locked.patch);
    if (!upstream || (locked.patch && !patch)) return undefined;
    const placement = { ...entry, locked: { ...locked, integrity: upstream.integrity } };
    const job = { workspace, placement, upstream, resolved: [] };
    const files = await carry(job, await versionOf(job, originOf(placement), patch));
    return { files, record: recordFor(placement, { files, manifest: manifestOf(files), patch }) };
  } catch (error) {
    if (error instanceof OpenConflicts || hasCode(error, 'COMMIT_GONE', 'STALE_PATCH')) return undefined;
    throw error;
  }
}

async function entriesOfPastLocks({ project }: Workspace): Promise<Map<string, Placement>[]> {
  const locks: Lock[] = [];
  for await (const lock of pastLocks(project)) locks.push(lock);
  return locks.map((lock) => new Map(placementsOf(lock).map((entry) => [skillKey(entry), entry])));
}
