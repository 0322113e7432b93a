import { lstatIfThere } from '../support/files.ts';
import { isSettled, stampOf } from '../support/stamp.ts';
import { onDisk } from './authored.ts';
import type { Catalog, CatalogEntry, Install } from './catalog.ts';
import { inspectEntry, isEdited } from './edits.ts';
import { StatIndex } from './stat-index.ts';

/** The stamps that a skill's folders and other files had when it was last found unedited, then their paths. */
type Unedited = [stamps: string, paths: string[]];

const FEW = 50;

/**
 * The entries that were edited by hand. Listing a folder costs four times its stamp, and a file that is added or
 * removed changes that stamp, so of many skills only those with a new stamp are looked into.
 */
export function editedAmong({ project, indexFile }: Catalog, entries: readonly CatalogEntry[]): Set<CatalogEntry> {
  const installed = entries.filter(({ install }) => install);
  if (installed.length <= FEW) return new Set(installed.filter(isEdited));
  const index = new StatIndex(project.context, `unedited ${indexFile}`);
  const edited = new Set<CatalogEntry>();
  const startedAt = Date.now();
  for (const entry of installed) {
    const { owner, slot, writtenStamp } = entry.install as Install;
    const folder = entry.packaging === 'folder' ? entry.location : onDisk(owner.cacheFolder, slot);
    const stamp = entry.stamp === writtenStamp ? writtenStamp : entry.stamp && `${entry.stamp} ${writtenStamp}`;
    if (index.recall<Unedited>(slot, stamp, (known) => known[0] === stampsIn(folder, known[1], startedAt))) continue;
    const found = inspectEntry(entry);
    if (found?.isEdited) edited.add(entry);
    if (!found || found.isEdited) continue;
    const stamps = stampsIn(folder, found.paths, startedAt);
    if (stamps !== '') index.store<Unedited>(slot, stamp, [stamps, found.paths]);
  }
  index.save();
  return edited;
}

/** Empty unless all of them were settled before `time`, and so were the same when we looked into them. */
function stampsIn(folder: string, paths: readonly string[], time: number): string {
  let stamps = '';
  for (const path of paths) {
    const stats = lstatIfThere(onDisk(folder, path));
    if (!stats || stats.ctimeMs > time || !isSettled(stats, time)) return '';
    stamps += `${stampOf(stats)} `;
  }
  return stamps;
}
