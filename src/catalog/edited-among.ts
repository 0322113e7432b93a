import { lstatIfThere } from '../support/files.ts';
import { isSettled } from '../support/stamp.ts';
import { onDisk } from './authored.ts';
import type { Catalog, CatalogEntry, Install } from './catalog.ts';
import { inspectEntry, isEdited } from './edits.ts';
import { readRows, saveRows } from './stat-index.ts';

/** A skill that was found unedited: its main file's stamp then, and the change times of its other paths. */
type Unedited = [slot: string, stamp: string, changeTimes: number, ...paths: string[]];

const FEW = 50;
const remembered = new WeakMap<Catalog, Map<string, Unedited>>();

/**
 * The entries that were edited by hand. Listing a folder costs four times its `stat`, and adding or removing a file
 * shows in the folder's change time. So in a large catalog, only a skill where something moved is looked into.
 */
export function editedAmong(catalog: Catalog, entries: readonly CatalogEntry[]): Set<CatalogEntry> {
  const installed = entries.filter(({ install }) => install);
  if (installed.length === 0 || catalog.skills.length <= FEW) return new Set(installed.filter(isEdited));
  const file = `${catalog.indexFile}.unedited`;
  const known = remembered.get(catalog) ?? new Map(readRows<Unedited>(file).map((row) => [row[0], row]));
  remembered.set(catalog, known);
  const edited = new Set<CatalogEntry>();
  const startedAt = Date.now();
  let learned = 0;
  for (const entry of installed) {
    const { owner, slot, writtenStamp } = entry.install as Install;
    const folder = entry.packaging === 'folder' ? entry.location : onDisk(owner.cacheFolder, slot);
    const stamp = entry.stamp === writtenStamp ? writtenStamp : `${entry.stamp} ${writtenStamp}`;
    const row = known.get(slot);
    if (row?.[1] === stamp && row[2] === changeTimesOf(folder, row.slice(3) as string[], startedAt)) continue;
    const found = inspectEntry(entry);
    if (found?.isEdited) edited.add(entry);
    const changeTimes = found && !found.isEdited && entry.stamp && changeTimesOf(folder, found.paths, startedAt);
    if (!changeTimes) continue;
    known.set(slot, [slot, stamp, changeTimes, ...found.paths]);
    learned++;
  }
  if (learned > FEW) {
    const slots = new Set([...catalog.copies.values()].flat().map(({ install }) => install?.slot));
    saveRows(
      file,
      [...known.values()].filter(([slot]) => slots.has(slot)),
    );
  }
  return edited;
}

/** Their sum, which any change moves. Nothing unless all were settled before `time`, and so are as we saw them. */
function changeTimesOf(folder: string, paths: readonly string[], time: number): number | undefined {
  let sum = 0;
  for (const path of paths) {
    const stats = lstatIfThere(onDisk(folder, path));
    if (!stats || stats.ctimeMs > time || !isSettled(stats, time)) return undefined;
    sum += stats.ctimeMs;
  }
  return sum;
}
