import fs from 'node:fs';
import path from 'node:path';
import { type CatalogEntry, isAuthoredBy } from '../../catalog/catalog.ts';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import type { Project } from '../../project/project.ts';
import { isInAgentFolder } from '../../skill/discovery/settle-ids.ts';
import { SKILL_MD, slug } from '../../skill/skill.ts';
import { pathFault } from '../../skill/trees/safe-path.ts';
import { readIfThere, shortPath, toPosix } from '../../support/disk/files.ts';
import { shellWord } from '../../support/text/shell-word.ts';
import type { ForeignFile } from './foreign-files.ts';
import type { Skipped } from './foreign-skill.ts';

/** A skill that was not imported. */
export interface LeftBehind extends Skipped {
  /** Deleting what the other tool installed may delete its only copy. */
  isAtRisk: boolean;
}

/** The skills of a file that the project still lacks, each with the command that copies it from disk. */
export async function leftBehind(
  project: Project,
  { file, base, local, notGit }: ForeignFile,
  missed: readonly Skipped[],
): Promise<LeftBehind[]> {
  const lacking = [
    ...local.map(({ name, folder }) => {
      const copy = path.resolve(path.dirname(file), folder);
      const isAtRisk = !fs.existsSync(copy) || isInAgentFolder(toPosix(path.relative(base, copy)));
      return { name, reason: 'it is a local folder', isAtRisk, places: [copy, ...placesOf(base, name)] };
    }),
    ...[...notGit, ...missed].map((skill) => ({ ...skill, isAtRisk: true, places: placesOf(base, skill.name) })),
  ];
  if (lacking.length === 0) return [];
  const { skills } = await loadCatalog(project, { authoredOnly: true });
  const authored = skills.filter((entry) => isAuthoredBy(project, entry));
  return lacking.flatMap(({ name, reason, isAtRisk, places }) => {
    const copy = places.find((place) => fs.existsSync(place));
    const isCopiedIn = copy ? authored.some(hasTextOf(copy)) : authored.some(({ id }) => id === name);
    if (isCopiedIn) return [];
    return { name, isAtRisk, reason: copy ? `${reason}; copy it in with \`${addCommand(project, copy)}\`` : reason };
  });
}

/** A name is not enough: the project may have another skill of that name. */
function hasTextOf(copy: string): (entry: CatalogEntry) => boolean {
  const text = readIfThere(path.join(copy, SKILL_MD));
  return ({ mainFile }) => text?.equals(fs.readFileSync(mainFile)) === true;
}

/** Where other tools install a skill. */
function placesOf(base: string, name: string): string[] {
  const folders = fs
    .readdirSync(base)
    .filter((folder) => folder.startsWith('.') && folder !== '.skills')
    .sort();
  const names = [name, slug(name)].filter((one) => !pathFault(one));
  return folders.flatMap((folder) => names.map((one) => path.join(base, folder, 'skills', one)));
}

function addCommand({ context, global }: Project, copy: string): string {
  const typed = shortPath(context.cwd, copy);
  return `skill-central add ${shellWord(path.isAbsolute(typed) ? typed : `./${typed}`)}${global ? ' --global' : ''}`;
}
