import { editsOf, inspectFolder } from '../project/inspect.ts';
import type { Project } from '../project/project.ts';
import { type InstallRecord, type Receipt, readReceipt } from '../project/receipt.ts';
import { statIfThere } from '../support/files.ts';
import { stampOf } from '../support/stamp.ts';
import type { CatalogEntry } from './catalog.ts';
import { stillHolds } from './sighting.ts';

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
  const stamp = stampOf(statIfThere(owner.receiptFile));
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
  const isAsSeen = stillHolds(install.seenUnedited, install.folder) && stampOf(statIfThere(mainFile)) === stamp;
  return !isAsSeen && compareWithReceipt(entry).edited;
}

/** For lists of thousands that must be quick: looks further only where the main file was touched. */
export function looksEdited(entry: CatalogEntry): boolean {
  return entry.install?.touched === true && isEdited(entry);
}

/** Compares every file with the receipt. `paths` are those that it looked at besides the main file. */
export function compareWithReceipt(entry: CatalogEntry): { edited: boolean; paths?: string[] } {
  const [{ install }, record] = [entry, recordOf(entry)];
  const found = record && install && inspectFolder(install.folder, record.files);
  if (!found) return { edited: false };
  const others = found.files.map(({ path }) => path).filter((path) => path !== record.main);
  const differsFrom = (written: InstallRecord | undefined): boolean =>
    !written || editsOf(found, written.files).length > 0;
  // An install may have replaced the skill since the receipt was read.
  const latest = differsFrom(record) && latestReceipt(install.owner);
  const edited = latest && [latest.skills, latest.pending].every((records) => differsFrom(records?.[install.slot]));
  return { edited, paths: [...found.folders, ...others] };
}
