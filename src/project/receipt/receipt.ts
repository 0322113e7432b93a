import fs from 'node:fs';
import path from 'node:path';
import { contentHash, integrityOf, type Manifest } from '../../skill/integrity.ts';
import { linkedSiblings } from '../../skill/links.ts';
import { mainFileOf, type SkillFile } from '../../skill/skill.ts';
import { writeAtomically } from '../../support/disk/replace.ts';
import { unlessFails } from '../../support/error.ts';
import { type LockedSkill, type SkillName, skillKey } from '../lock/lock.ts';
import type { Project } from '../project.ts';
import { editsOf, inspectFolder, manifestFrom, unwritten, type WrittenFile } from './inspect.ts';
import validateReceipt from './receipt.schema.json?validator';

export interface InstallRecord extends SkillName {
  commit: string;
  integrity: string;
  /** Its place in that commit. A record may lack it. */
  path?: string | undefined;
  omit?: string[] | undefined;
  patch?: string | undefined;
  /** The patch itself, in Latin-1. A pull may take its file away, and hand edits are measured against it. */
  patchText?: string | undefined;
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
  /** The symlinks that keep `../name/` links working: from the symlink's place to the slot that it points to. */
  aliases: Record<string, string>;
}

const installs = new WeakMap<Receipt['skills'], Map<string, { slot: string; record: InstallRecord }>>();

/** A damaged receipt counts as none: `install` then knows the skills by their content. */
export function readReceipt(project: Project): Receipt {
  const value = unlessFails((): unknown => JSON.parse(fs.readFileSync(project.receiptFile, 'utf8')));
  const receipt: Receipt = validateReceipt(value) ? (value as Receipt) : { skills: {}, native: {}, aliases: {} };
  for (const [slot, record] of Object.entries(receipt.pending ?? {})) {
    const found = inspectFolder(slotFolder(project, slot), record.files);
    if (found && editsOf(found, record.files).length === 0) receipt.skills[slot] = record;
  }
  return receipt;
}

export function writeReceipt(project: Project, receipt: Receipt): void {
  writeAtomically(project.receiptFile, JSON.stringify(receipt), { mode: 'default' });
}

export function slotFolder(project: Project, slot: string): string {
  return path.join(project.cacheFolder, slot);
}

/** Whether the record is of the very content that the lock asks for. A cloned project can bring a forged one. */
export function recordsPin(
  record: InstallRecord | undefined,
  { source, locked }: LockedSkill,
): record is InstallRecord {
  if (record?.source !== source || record.integrity !== locked.integrity || record.patch !== locked.patch) return false;
  if (record.main !== mainFileOf(record.files.map((file) => file.path))) return false;
  return record.patch !== undefined || integrityOf(manifestFrom(record.files)) === locked.integrity;
}

/** The record of a locked skill with these files. */
export function recordFor(
  { source, id, from, locked }: LockedSkill,
  { files, manifest, patch }: { files: readonly SkillFile[]; manifest: Manifest; patch?: Buffer | undefined },
): InstallRecord {
  const links = linkedSiblings(files);
  return {
    source,
    id,
    commit: from.commit,
    integrity: locked.integrity,
    path: locked.path,
    omit: locked.omit,
    patch: locked.patch,
    patchText: patch?.toString('latin1'),
    main: mainFileOf([...manifest.keys()]) as string,
    links: links.length > 0 ? links : undefined,
    files: unwritten(manifest),
  };
}

/** Where a skill is installed. After a pull, that need not be where the lock puts it. */
export function installOf({ skills }: Receipt, skill: SkillName): { slot: string; record: InstallRecord } | undefined {
  const bySkill =
    installs.get(skills) ??
    new Map(Object.entries(skills).map(([slot, record]) => [skillKey(record), { slot, record }]));
  installs.set(skills, bySkill);
  return bySkill.get(skillKey(skill));
}

export function appliedPatch(record: InstallRecord | undefined): Buffer | undefined {
  const patch = Buffer.from(record?.patchText ?? '', 'latin1');
  return record?.patch === contentHash(patch) ? patch : undefined;
}
