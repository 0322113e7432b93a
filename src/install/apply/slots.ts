import { type Lock, type LockedSkill, lockedSkillsOf, type SkillName, skillKey } from '../../project/lock/lock.ts';
import { inspectFolder, unwritten } from '../../project/receipt/inspect.ts';
import { slotFolder } from '../../project/receipt/receipt.ts';
import { groupBy, own, unique } from '../../support/collections.ts';
import type { Contents } from '../contents/contents.ts';
import type { Transaction } from '../transaction.ts';
import { withDamageMarked } from './damaged-files.ts';
import type { Slot } from './plan.ts';

/** Every place that the lock wants or the receipt lists, among the skills that the command is about. */
export function inspectSlots(
  transaction: Transaction,
  lock: Lock,
  isInScope: (skill: SkillName) => boolean,
): { slots: Slot[]; coversAll: boolean } {
  const { receipt } = transaction;
  const wantedIn = bySlot(lock);
  const patchNames = shortestNames(transaction.lock.ours);
  const names = unique([...wantedIn.keys(), ...Object.keys(receipt.skills)]);
  const slots = names.flatMap((name) => {
    const [wanted, record] = [wantedIn.get(name), receipt.skills[name]];
    const skill = wanted ?? record;
    if (!skill || !isInScope(skill)) return [];
    return inspected(transaction, { name, wanted, record, patchName: patchNames.get(skillKey(record ?? skill)) });
  });
  return { slots, coversAll: slots.length === names.length };
}

/** The slots with their entries in the final lock, and the files that they should hold. */
export function withContents(
  transaction: Transaction,
  slots: readonly Slot[],
  { lock, contents, patches }: Contents & { lock: Lock },
): Slot[] {
  const wantedIn = bySlot(lock);
  return slots.map((old) => {
    const wanted = wantedIn.get(old.name);
    const content = wanted && contents.get(skillKey(wanted));
    const replaceable = patches.get(skillKey(old.record ?? (wanted as LockedSkill)))?.read;
    const slot = { ...old, wanted, content, replaceable };
    // Only the new files tell a dot file of upstream's from a private one.
    return withDamageMarked(
      transaction.project,
      content && old.found?.private.length ? inspected(transaction, slot) : slot,
    );
  });
}

function bySlot(lock: Lock): Map<string, LockedSkill> {
  return new Map(lockedSkillsOf(lock).map((skill) => [skill.slot, skill]));
}

function inspected({ project, receipt }: Transaction, slot: Slot): Slot {
  const known = [...(slot.content ? unwritten(slot.content.manifest) : []), ...(slot.record?.files ?? [])];
  const found = inspectFolder(slotFolder(project, slot.name), known);
  // An alias gives way to a skill of its name.
  const isAlias = own(receipt.aliases, slot.name) !== undefined && found?.isFolder === false;
  return { ...slot, found: isAlias ? undefined : found };
}

/** For each locked skill, by `skillKey`, a name that means only it. */
export function shortestNames(lock: Lock): Map<string, string> {
  const namesakes = groupBy(lockedSkillsOf(lock), ({ servedId }) => servedId);
  return new Map(
    [...namesakes].flatMap(([id, all]) => all.map((one) => [skillKey(one), all.length > 1 ? skillKey(one) : id])),
  );
}
