import path from 'node:path';
import { integrityOf } from '../skill/integrity.ts';
import { readIfThere } from '../support/files.ts';
import { writeAtomically } from '../support/replace.ts';
import { editsOf, inspectFolder, manifestFrom, type WrittenFile } from './inspect.ts';
import type { Placement } from './lock.ts';
import type { Project } from './project.ts';
import validateReceipt from './receipt.schema.json?validator';

export interface InstallRecord {
  source: string;
  id: string;
  commit: string;
  integrity: string;
  patch?: string | undefined;
  /** The file that defines the skill. */
  main: string;
  /** The sibling folders that it links to. */
  links?: string[] | undefined;
  files: WrittenFile[];
}

/** A symlink with its target, or a folder with its files. */
export interface NativeRecord {
  link?: string;
  files?: WrittenFile[];
}

/** What we wrote. It tells a stale install from an edited one, and we delete nothing that it does not list. */
export interface Receipt {
  /** By slot. */
  skills: Record<string, InstallRecord>;
  /** Written ahead of a swap, so that after a crash either version of a skill is known as ours. */
  pending?: Record<string, InstallRecord>;
  /** By path from the project root. */
  native: Record<string, NativeRecord>;
  /** From a name that a skill links to, as a slot, to the slot that has that skill. */
  aliases: Record<string, string>;
}

/** A damaged receipt counts as none: `install` then knows unedited skills by their content. */
export function readReceipt(project: Project): Receipt {
  const receipt = parseReceipt(readIfThere(project.receiptFile)) ?? { skills: {}, native: {}, aliases: {} };
  for (const [slot, record] of Object.entries(receipt.pending ?? {})) {
    const found = inspectFolder(slotFolder(project, slot), record.files);
    if (found && editsOf(found, record.files).length === 0) receipt.skills[slot] = record;
  }
  return receipt;
}

export function writeReceipt(project: Project, receipt: Receipt): void {
  writeAtomically(project.receiptFile, JSON.stringify(receipt));
}

export function slotFolder(project: Project, slot: string): string {
  return path.join(project.cacheFolder, slot);
}

/** Whether the record is of the very content that the lock asks for. A cloned project can bring a forged one. */
export function recordsPin(record: InstallRecord | undefined, { source, locked }: Placement): record is InstallRecord {
  if (record?.source !== source || record.integrity !== locked.integrity || record.patch !== locked.patch) return false;
  return record.patch !== undefined || integrityOf(manifestFrom(record.files)) === locked.integrity;
}

function parseReceipt(bytes: Buffer | undefined): Receipt | undefined {
  try {
    const value: unknown = bytes && JSON.parse(bytes.toString());
    return validateReceipt(value) ? (value as Receipt) : undefined;
  } catch {
    return undefined;
  }
}
