import { type Lock, lockedSkillsOf } from '../../project/lock/lock.ts';
import { inspectFolder, unwritten } from '../../project/receipt/inspect.ts';
import { slotFolder } from '../../project/receipt/receipt.ts';
import { groupBy, own, unique } from '../../support/collections.ts';
import type { Content } from '../fetch/upstream.ts';
import { type SkillName, skillKey } from '../intent.ts';
import type { Transaction } from '../transaction.ts';
import type { Slot } from './plan.ts';

/** Every place that the lock wants or the receipt lists, among the skills that the command is about. */
export function inspectSlots(transaction: Transaction, lock: Lock, isInScope: (skill: SkillName) => boolean): Slot[] {
  const { receipt } = transaction;
  const wantedIn = new Map(lockedSkillsOf(lock).map((placement) => [placement.slot, placement]));
  const patchNames = shortestNames(transaction.lock.ours);
  return unique([...wantedIn.keys(), ...Object.keys(receipt.skills)]).flatMap((name) => {
    const [wanted, record] = [wantedIn.get(name), receipt.skills[name]];
    const skill = wanted ?? record;
    if (!skill || !isInScope(skill)) return [];
    return inspected(transaction, { name, wanted, record, patchName: patchNames.get(skillKey(record ?? skill)) });
  });
}

/** The slot with the files that it should hold. Those tell a dot file of upstream's from a private one. */
export function withContent(transaction: Transaction, slot: Slot, content: Content | undefined): Slot {
  return content && slot.found?.private.length ? inspected(transaction, { ...slot, content }) : { ...slot, content };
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
