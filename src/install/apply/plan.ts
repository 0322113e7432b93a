import { type LockedSkill, type SkillName, skillKey } from '../../project/lock/lock.ts';
import { editsOf, type Inspection, manifestFrom, type WrittenFile, workIn } from '../../project/receipt/inspect.ts';
import { type InstallRecord, type Receipt, recordFor, recordsPin } from '../../project/receipt/receipt.ts';
import { differingPaths } from '../../skill/integrity.ts';
import { isPrivate } from '../../skill/stray-files.ts';
import { byPath, parentOf } from '../../skill/trees/file-tree.ts';
import type { Content } from '../contents/upstream.ts';
import { type Action, type Intent, mayLoseEdits } from '../intent.ts';

/** One installed skill's folder, `.skills/.cache/<layer>/<id>`: what should be there, what we wrote there, and what is there. */
export interface Slot {
  name: string;
  wanted: LockedSkill | undefined;
  record: InstallRecord | undefined;
  /** What to give `patch` to keep its edits. None for a skill that the lock does not have. */
  patchName: string | undefined;
  found?: Inspection | undefined;
  content?: Content | undefined;
  /** Files that may be overwritten, since they were just saved in a patch or are damaged. By default, the record's. */
  replaceable?: WrittenFile[] | undefined;
}

export interface Write extends Slot {
  wanted: LockedSkill;
  content: Content;
  newRecord: InstallRecord;
  /** Where this skill lay until now. Its private files move along. */
  formers: Slot[];
}

/** A person's files that the plan would destroy. */
export interface Obstacle {
  slot: Slot;
  paths: string[];
}

export interface Plan {
  writes: Write[];
  removals: Slot[];
  /** The receipt's entries for the slots that stay as they are. */
  kept: Receipt['skills'];
  /** Skills that stay, with hand edits. */
  edited: LockedSkill[];
  obstacles: Obstacle[];
}

/** How a slot stands to the files that it should hold. */
type State = 'right' | 'absent' | 'outdated' | 'incomplete' | 'edited';

/** Whether the skill's files must be in hand before its slot can be planned. */
export function needsContent(slot: Slot, intent: Intent): boolean {
  const { wanted, record, found } = slot;
  if (!wanted) return false;
  if (!found || !recordsPin(record, wanted) || (record.patch && !wasWrittenHere(record, found))) return true;
  return callsForWrite(stateOf(slot, record.files), intent.actionFor(wanted));
}

/** Decides what to write and what to remove. It touches nothing. */
export function planSlots(slots: readonly Slot[], intent: Intent): Plan {
  const plan: Plan = { writes: [], removals: [], kept: {}, edited: [], obstacles: [] };
  const staying = new Map(slots.flatMap((slot) => (slot.wanted ? [[skillKey(slot.wanted), slot]] : [])));
  const placeOf = new Map(slots.flatMap((slot) => (slot.record ? [[skillKey(slot.record), slot]] : [])));
  const guard = (slot: Slot, skill: SkillName, newFiles: readonly WrittenFile[]): void => {
    const { found, record, replaceable } = slot;
    if (!found || mayLoseEdits(intent.actionFor(skill))) return;
    // An edit that the new files have too is not lost.
    const unmatched = new Set(workIn(found, newFiles));
    const lost = workIn(found, replaceable ?? record?.files ?? []).filter((path) => unmatched.has(path));
    const next = record ? staying.get(skillKey(record)) : slot;
    const homeless = found.private.filter((path) => !next || isTaken(path, next.content));
    if (lost.length + homeless.length > 0) plan.obstacles.push({ slot, paths: [...lost, ...homeless] });
  };

  for (const slot of slots) {
    const { name, wanted, record, found, content } = slot;
    if (!wanted) {
      guard(slot, record as InstallRecord, []);
      plan.removals.push(slot);
      continue;
    }
    // With no content in hand, the slot holds what it should, and the old record knows its files.
    const newRecord = content
      ? recordFor(wanted, content)
      : { ...(record as InstallRecord), id: wanted.id, commit: wanted.from.commit };
    const [key, former] = [skillKey(wanted), placeOf.get(skillKey(wanted))];
    const hasAnothersPrivateFiles = record !== undefined && skillKey(record) !== key && found?.private.length;
    const state = hasAnothersPrivateFiles || (former && former !== slot) ? 'outdated' : stateOf(slot, newRecord.files);
    if (content && callsForWrite(state, intent.actionFor(wanted))) {
      guard(slot, wanted, newRecord.files);
      plan.writes.push({ ...slot, wanted, content, newRecord, formers: [former ?? [], record ? [] : slot].flat() });
    } else if (content || record) {
      plan.kept[name] = { ...newRecord, files: restamped(newRecord.files, found) };
      if (state === 'edited') plan.edited.push(wanted);
    }
  }
  return plan;
}

/** Whether a path is a person's own file, though upstream may be about to ship one of that name. */
export function isPrivateIn({ record }: Slot, path: string): boolean {
  return isPrivate(path) && !record?.files.some((file) => file.path === path);
}

/** Whether the new files have one at this path, or in place of a folder above it. */
function isTaken(path: string, content: Content | undefined): boolean {
  return path !== '' && (content?.manifest.has(path) === true || isTaken(parentOf(path), content));
}

function stateOf({ record, found, replaceable }: Slot, files: readonly WrittenFile[]): State {
  if (!found) return 'absent';
  if (editsOf(found, files).length === 0) return 'right';
  if (!record || replaceable || differingPaths(manifestFrom(record.files), manifestFrom(files)).length > 0)
    return 'outdated';
  return workIn(found, files).length === 0 ? 'incomplete' : 'edited';
}

function callsForWrite(state: State, action: Action): boolean {
  return state === 'edited' ? action === 'reset' : state !== 'right';
}

/** The lock cannot vouch for the files of a patched skill. Stamps can, since a cloned project cannot forge them. */
function wasWrittenHere(record: InstallRecord, found: Inspection): boolean {
  const stamps = new Set(record.files.map(({ stamp }) => stamp));
  return found.files.some(({ stamp }) => stamp !== '' && stamps.has(stamp));
}

function restamped(files: readonly WrittenFile[], found: Inspection | undefined): WrittenFile[] {
  const onDisk = byPath(found?.files ?? []);
  return files.map((file) => {
    const now = onDisk.get(file.path);
    return now?.fingerprint === file.fingerprint ? now : file;
  });
}
