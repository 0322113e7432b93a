import type { Project } from '../project/project.ts';
import { editsOf, inspectFolder } from '../project/receipt/inspect.ts';
import { type InstallRecord, type Receipt, readReceipt } from '../project/receipt/receipt.ts';
import { onDisk } from '../support/disk/files.ts';
import { stampAt } from '../support/disk/stamp.ts';
import type { CatalogEntry } from './catalog.ts';
import { readFailure } from './index/observer.ts';
import { sightingOf, stillHolds } from './index/sighting.ts';

export const EDITED_NOTE = '\n(This installed skill was edited by hand.)\n';

/** A receipt is read on first need. Each load of a catalog has owners of its own. */
const receipts = new WeakMap<Project, { stamp: string; receipt: Receipt }>();

export function recordOf({ install }: CatalogEntry): InstallRecord | undefined {
  if (!install) return undefined;
  return (receipts.get(install.owner)?.receipt ?? latestReceipt(install.owner)).skills[install.slot];
}

export function forgetReceipt(owner: Project): void {
  receipts.delete(owner);
}

function latestReceipt(owner: Project): Receipt {
  const stamp = stampAt(owner.receiptFile);
  const known = receipts.get(owner);
  if (known?.stamp === stamp) return known.receipt;
  const receipt = readReceipt(owner);
  receipts.set(owner, { stamp, receipt });
  return receipt;
}

/** Whether an installed skill differs from what we wrote, in any of its files. */
export function isEdited(entry: CatalogEntry): boolean {
  const { install, mainFile, stamp } = entry;
  if (!install) return false;
  if (install.edited !== undefined) return install.edited;
  const isAsSeen = stillHolds(install.seenUnedited, install.folder) && stampAt(mainFile) === stamp;
  return !isAsSeen && compareWithReceipt(entry).edited;
}

export interface Comparison {
  edited: boolean;
  /** A file or folder that could not be compared, which counts as an edit. */
  unreadable?: { file: string; error: unknown } | undefined;
}

/** Compares every file with the receipt. A skill that is found unedited gets a sighting, to spare the next look. */
export function compareWithReceipt(entry: CatalogEntry): Comparison {
  const [{ install }, record, startedAt] = [entry, recordOf(entry), Date.now()];
  if (!install || !record) return { edited: false };
  const { folder, owner, slot } = install;
  install.seenUnedited = undefined;
  try {
    const found = inspectFolder(folder, record.files);
    if (!found) return { edited: false };
    const edits = editsOf(found, record.files);
    // An install may have replaced the skill since the receipt was read.
    const latest = edits.length > 0 && latestReceipt(owner);
    const differsFrom = (records: Receipt['pending']): boolean =>
      !records?.[slot] || editsOf(found, records[slot].files).length > 0;
    if (latest && [latest.skills, latest.pending].every(differsFrom)) {
      const reads = edits.map((path) => onDisk(folder, path)).map((file) => ({ file, error: readFailure(file) }));
      return { edited: true, unreadable: reads.find(({ error }) => error) };
    }
    const others = found.files.map(({ path }) => path).filter((path) => path !== record.main);
    if (entry.stamp !== '') install.seenUnedited = sightingOf(folder, [...found.folders, ...others], startedAt);
    if (install.seenUnedited) install.remember(install.seenUnedited);
    return { edited: false };
  } catch (error) {
    return { edited: true, unreadable: { file: (error as NodeJS.ErrnoException).path ?? folder, error } };
  }
}

/** The files of an installed skill that still have the content that we wrote. */
export function unchangedFiles(entry: CatalogEntry): string[] {
  const [{ install }, record] = [entry, recordOf(entry)];
  const found = install && record && inspectFolder(install.folder, record.files);
  if (!found) return [];
  const edits = new Set(editsOf(found, record.files));
  return record.files.map(({ path }) => path).filter((path) => !edits.has(path));
}
