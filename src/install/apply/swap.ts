import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../project/project.ts';
import { type Inspection, inspectFolder, workIn } from '../../project/receipt/inspect.ts';
import { slotFolder } from '../../project/receipt/receipt.ts';
import { lstatIfThere } from '../../support/disk/files.ts';
import { rename } from '../../support/disk/replace.ts';
import { editedError } from './edited-error.ts';
import type { Plan, Slot } from './plan.ts';
import { moveInto, stagedPath } from './staging.ts';

/** A fetch can take long enough for someone to save a file. */
export function refuseLateEdits(project: Project, plan: Plan): void {
  for (const slot of [...plan.removals, ...plan.writes]) {
    // Without `found`, a symlink there is an alias that gives way.
    const folder = slotFolder(project, slot.name);
    if (slot.found || lstatIfThere(folder)?.isDirectory()) inspectAgain(project, plan, slot, folder);
  }
}

/** Renames each old folder away and the new one into place, so a skill is whole or absent. Private files move along. */
export function swap(project: Project, plan: Plan, staging: string): void {
  const away = new Map<string, Inspection | undefined>();
  const takeAway = (slot: Slot): Inspection | undefined => {
    if (away.has(slot.name)) return away.get(slot.name);
    const [home, aside] = [slotFolder(project, slot.name), stagedPath(staging, 'replaced', slot.name)];
    if (lstatIfThere(home)) rename(home, aside);
    // Nobody can save a file in it any more, so this look is the last.
    away.set(slot.name, inspectAgain(project, plan, slot, aside));
    return away.get(slot.name);
  };

  for (const write of plan.writes) {
    const [home, carried] = [slotFolder(project, write.name), stagedPath(staging, 'private', write.name)];
    takeAway(write);
    for (const former of write.formers) {
      const aside = stagedPath(staging, 'replaced', former.name);
      for (const file of takeAway(former)?.private ?? []) moveInto(path.join(aside, file), path.join(carried, file));
    }
    rename(stagedPath(staging, 'new', write.name), home);
    if (fs.existsSync(carried)) moveInto(carried, home);
  }
  for (const slot of plan.removals) takeAway(slot);
}

/** What the slot's folder holds now. Throws if that is work which the plan does not know of. */
function inspectAgain(project: Project, { writes }: Plan, slot: Slot, folder: string): Inspection | undefined {
  const seen = slot.found?.files ?? [];
  const now = inspectFolder(folder, seen);
  if (!now) return undefined;
  const fresh = now.private.filter((file) => !slot.found?.private.includes(file));
  const heir =
    fresh.length > 0 ? writes.find(({ formers }) => formers.some(({ name }) => name === slot.name)) : undefined;
  const paths = [...workIn(now, seen), ...fresh.filter((file) => !heir || heir.content.manifest.has(file))];
  if (paths.length > 0) throw editedError(project, [{ slot, paths }]);
  return now;
}
