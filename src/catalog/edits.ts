import { editsOf, inspectFolder } from '../project/inspect.ts';
import type { Project } from '../project/project.ts';
import { type InstallRecord, type Receipt, readReceipt, slotFolder } from '../project/receipt.ts';
import type { CatalogEntry } from './catalog.ts';

export const EDITED_NOTE = '\n(This installed skill was edited by hand.)\n';

/** A receipt is read on first need. Each load of a catalog has owners of its own, so none goes stale. */
const receipts = new WeakMap<Project, Receipt>();

export function recordOf({ install }: CatalogEntry): InstallRecord | undefined {
  if (!install) return undefined;
  const receipt = receipts.get(install.owner) ?? readReceipt(install.owner);
  receipts.set(install.owner, receipt);
  return receipt.skills[install.slot];
}

/** Whether an installed skill differs from what we wrote, in any of its files. */
export function isEdited(entry: CatalogEntry): boolean {
  return inspectEntry(entry)?.isEdited === true;
}

/** That verdict, with the paths that it rests on besides the main file. */
export function inspectEntry(entry: CatalogEntry): { isEdited: boolean; paths: string[] } | undefined {
  const record = recordOf(entry);
  const found =
    entry.install && record && inspectFolder(slotFolder(entry.install.owner, entry.install.slot), record.files);
  if (!record || !found) return undefined;
  const others = found.files.map(({ path }) => path).filter((path) => path !== record.main);
  return { isEdited: editsOf(found, record.files).length > 0, paths: [...found.folders, ...others] };
}

/** For lists of thousands that must be quick: looks further only where the main file was touched. */
export function looksEdited(entry: CatalogEntry): boolean {
  return entry.install !== undefined && entry.install.writtenStamp !== entry.stamp && isEdited(entry);
}
