import type { Project } from '../project/project.ts';
import { editsOf, type Inspection, inspectFolder } from '../project/receipt/inspect.ts';
import { type InstallRecord, type Receipt, readReceipt } from '../project/receipt/receipt.ts';
import { lstatIfThere, onDisk } from '../support/disk/files.ts';
import { isSettled, stampAt } from '../support/disk/stamp.ts';
import type { CatalogEntry, Install } from './catalog.ts';
import { readFailure } from './index/observer.ts';

export const EDITED_NOTE = '\n(This installed skill was edited by hand.)\n';

/**
 * A skill's files and folders at a time when they matched the receipt. Adding or removing a file moves its folder's
 * change time, so while these stay the same we need neither read the receipt nor list a folder.
 */
export interface Snapshot {
  /** Relative to the skill, so `''` is its folder. */
  paths: string[];
  changeTimes: number[];
}

interface Comparison {
  edited: boolean;
  /** A file or folder that could not be compared, which counts as an edit. */
  unreadable?: { file: string; error: unknown } | undefined;
}

const receipts = new WeakMap<Project, { stamp: string; receipt: Receipt }>();

/** Whether an installed skill differs from what we wrote, in any of its files. */
export function isEdited({ install, mainFile }: CatalogEntry): boolean {
  if (!install) return false;
  return install.edited ?? compareWithReceipt(install, stampAt(mainFile)).edited;
}

/** `stamp` is the one that the skill's main file has at present. */
export function compareWithReceipt(install: Install, stamp: string): Comparison {
  const isAsIndexed = stamp === install.indexed.stamp;
  if (isAsIndexed && matchesSnapshot(install)) return { edited: false };
  const { folder } = install;
  const startedAt = Date.now();
  try {
    const [record] = recordsOf(install);
    const found = record && inspectFolder(folder, record.files);
    if (!found) return { edited: false };
    const edits = editsOf(found, record.files);
    if (edits.length === 0) {
      if (isAsIndexed) takeSnapshot(install, found, startedAt);
      return { edited: false };
    }
    // An install may have replaced the skill while we looked at it.
    if (recordsOf(install).some(({ files }) => editsOf(found, files).length === 0)) return { edited: false };
    const reads = edits.map((path) => onDisk(folder, path)).map((file) => ({ file, error: readFailure(file) }));
    return { edited: true, unreadable: reads.find(({ error }) => error) };
  } catch (error) {
    return { edited: true, unreadable: { file: (error as NodeJS.ErrnoException).path ?? folder, error } };
  }
}

/** The files of an installed skill that still have the content that we wrote. */
export function unchangedFiles(install: Install): string[] {
  return recordsOf(install).flatMap(({ files }) => {
    const found = inspectFolder(install.folder, files);
    const edits = found && new Set(editsOf(found, files));
    return edits ? files.map(({ path }) => path).filter((path) => !edits.has(path)) : [];
  });
}

/** What the receipt says that we wrote, then what an install that is under way is putting in its place. */
export function recordsOf({ owner, slot }: Install): InstallRecord[] {
  const stamp = stampAt(owner.receiptFile);
  const known = receipts.get(owner);
  const receipt = known?.stamp === stamp ? known.receipt : readReceipt(owner);
  receipts.set(owner, { stamp, receipt });
  return [receipt.skills[slot], receipt.pending?.[slot]].filter((record) => record !== undefined);
}

function matchesSnapshot({ folder, indexed }: Install): boolean {
  if (!indexed.unedited) return false;
  const { paths, changeTimes } = indexed.unedited;
  try {
    return paths.every((path, position) => lstatIfThere(onDisk(folder, path))?.ctimeMs === changeTimes[position]);
  } catch {
    return false;
  }
}

/** Takes none if anything changed after `comparedAt`, or just before: it may no longer be what was compared. */
function takeSnapshot({ folder, indexed, index }: Install, found: Inspection, comparedAt: number): void {
  const paths = [...found.folders, ...found.files.map(({ path }) => path).filter((path) => path !== indexed.main)];
  const changeTimes: number[] = [];
  for (const path of paths) {
    const stats = lstatIfThere(onDisk(folder, path));
    if (!stats || stats.ctimeMs > comparedAt || !isSettled(stats, comparedAt)) return;
    changeTimes.push(stats.ctimeMs);
  }
  indexed.unedited = { paths, changeTimes };
  index.markChanged();
}
