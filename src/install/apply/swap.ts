import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../project/project.ts';
import { inspectFolder, workIn } from '../../project/receipt/inspect.ts';
import { slotFolder } from '../../project/receipt/receipt.ts';
import { lstatIfThere } from '../../support/disk/files.ts';
import { rename } from '../../support/disk/replace.ts';
import { editedError } from './edited-error.ts';
import type { Plan, Slot, Write } from './plan.ts';
import { moveInto, stagedPath } from './staging.ts';

/** A fetch can take long enough for someone to save a file. */
export function refuseLateEdits(project: Project, plan: Plan): void {
  const successors = successorsIn(plan);
  for (const slot of [...plan.removals, ...plan.writes]) {
    const folder = slotFolder(project, slot.name);
    // Where planning found nothing, a symlink is one of our aliases, and may be replaced.
    if (slot.found || lstatIfThere(folder)?.isDirectory())
      privateFilesNow(project, slot, folder, successors.get(slot.name));
  }
}

/** Renames each old folder away and the new one into place, so a skill is whole or absent. Private files move along. */
export function swap(project: Project, plan: Plan, staging: string): void {
  const successors = successorsIn(plan);
  const cleared = new Set<string>();
  const clear = (slot: Slot): void => {
    const [home, aside] = [slotFolder(project, slot.name), stagedPath(staging, 'replaced', slot.name)];
    if (cleared.has(slot.name)) return;
    cleared.add(slot.name);
    if (lstatIfThere(home)) rename(home, aside);
    // Nobody can save a file in it any more, so this look is the last.
    const next = successors.get(slot.name);
    for (const file of privateFilesNow(project, slot, aside, next))
      if (next) moveInto(path.join(aside, file), path.join(stagedPath(staging, 'private', next.name), file));
  };

  for (const write of plan.writes) {
    const [home, carried] = [slotFolder(project, write.name), stagedPath(staging, 'private', write.name)];
    [write, ...write.formers].forEach(clear);
    rename(stagedPath(staging, 'new', write.name), home);
    if (fs.existsSync(carried)) moveInto(carried, home);
  }
  plan.removals.forEach(clear);
}

/** For each slot, the write that takes over its skill, and so its private files. */
function successorsIn({ writes }: Plan): Map<string, Write> {
  return new Map(writes.flatMap((write) => write.formers.map(({ name }) => [name, write])));
}

/** Throws if the slot's folder holds work that the plan does not know of. */
function privateFilesNow(project: Project, slot: Slot, folder: string, next: Write | undefined): string[] {
  const seen = slot.found?.files ?? [];
  const now = inspectFolder(folder, [...(slot.record?.files ?? []), ...seen]);
  if (!now) return [];
  const fresh = now.private.filter((file) => !slot.found?.private.includes(file));
  const paths = [...workIn(now, seen), ...fresh.filter((file) => !next || next.content.manifest.has(file))];
  if (paths.length > 0) throw editedError(project, [{ slot, paths }]);
  return now.private;
}
