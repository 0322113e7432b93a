import { inspectFolder, unwritten } from '../project/inspect.ts';
import { type Lock, placementsOf } from '../project/lock.ts';
import { slotFolder } from '../project/receipt.ts';
import { groupBy, own, unique } from '../support/collections.ts';
import type { Content } from './content.ts';
import { type SkillName, skillKey } from './intent.ts';
import type { Slot } from './plan.ts';
import type { Workspace } from './workspace.ts';

/** Every place that the lock wants or the receipt lists, among the skills that the command is about. */
export function inspectSlots(workspace: Workspace, lock: Lock, isInScope: (skill: SkillName) => boolean): Slot[] {
  const { receipt } = workspace;
  const wantedIn = new Map(placementsOf(lock).map((placement) => [placement.slot, placement]));
  const patchNames = shortestNames(workspace.lock.ours);
  return unique([...wantedIn.keys(), ...Object.keys(receipt.skills)]).flatMap((name) => {
    const [wanted, record] = [wantedIn.get(name), receipt.skills[name]];
    const skill = wanted ?? record;
    if (!skill || !isInScope(skill)) return [];
    return inspected(workspace, { name, wanted, record, patchName: patchNames.get(skillKey(record ?? skill)) });
  });
}

/** The slot with the files that it should hold. Those tell a dot file of upstream's from a private one. */
export function withContent(workspace: Workspace, slot: Slot, content: Content | undefined): Slot {
  return content && slot.found?.private.length ? inspected(workspace, { ...slot, content }) : { ...slot, content };
}

function inspected({ project, receipt }: Workspace, slot: Slot): Slot {
  const known = [...(slot.content ? unwritten(slot.content.manifest) : []), ...(slot.record?.files ?? [])];
  const found = inspectFolder(slotFolder(project, slot.name), known);
  // An alias gives way to a skill of its name.
  const isAlias = own(receipt.aliases, slot.name) !== undefined && found?.isFolder === false;
  return { ...slot, found: isAlias ? undefined : found };
}

/** For each locked skill, by `skillKey`, a name that means only it. */
export function shortestNames(lock: Lock): Map<string, string> {
  const namesakes = groupBy(placementsOf(lock), ({ servedId }) => servedId);
  return new Map(
    [...namesakes].flatMap(([id, all]) => all.map((one) => [skillKey(one), all.length > 1 ? skillKey(one) : id])),
  );
}
