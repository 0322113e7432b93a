import fs from 'node:fs';
import path from 'node:path';
import type { LockedSkill } from '../project/lock/lock.ts';
import type { Project } from '../project/project.ts';
import { calledBy, folderNameOf } from '../skill/names.ts';
import { parseSkill } from '../skill/read-skill.ts';
import { mainFileOf } from '../skill/skill.ts';

/** The locked skills that call themselves by this name. */
export function placementsCalled(project: Project, placements: readonly LockedSkill[], typed: string): LockedSkill[] {
  const declared = new Map(placements.map((placement) => [placement, declaredName(project, placement)]));
  return calledBy(placements, typed, [
    (placement) => declared.get(placement),
    ({ locked }) => folderNameOf(locked.path),
  ]);
}

/** The lock does not hold it, so a skill that is missing or broken on disk goes by its other names. */
function declaredName({ cacheFolder }: Project, { slot, id }: LockedSkill): string | undefined {
  const folder = path.join(cacheFolder, slot);
  try {
    const main = mainFileOf(fs.readdirSync(folder));
    return main && parseSkill(fs.readFileSync(path.join(folder, main)), main, id).skill.name;
  } catch {
    return undefined;
  }
}
