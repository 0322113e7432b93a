/**
 * A skill links to `../shared/`, but that sibling may be installed under another id, or in another layer.
 * A symlink of the old name, beside the skill, makes the link resolve without changing a byte of either.
 */
import fs from 'node:fs';
import path from 'node:path';
import { type Lock, lockedSkillsOf } from '../../project/lock/lock.ts';
import { cachePath, type Project } from '../../project/project.ts';
import type { Receipt } from '../../project/receipt/receipt.ts';
import { joinPath, nameOf, parentOf } from '../../skill/trees/file-tree.ts';
import { pathFault } from '../../skill/trees/safe-path.ts';
import { own } from '../../support/collections.ts';
import { landingPath, lstatIfThere, tryToLink } from '../../support/disk/files.ts';

type Aliases = Receipt['aliases'];

export function aliasesFor(lock: Lock, records: Receipt['skills']): Aliases {
  const skills = lockedSkillsOf(lock);
  const slots = new Set(skills.map(({ slot }) => slot));
  const slotAt = new Map(skills.map(({ source, locked, slot }) => [`${source}/${locked.path}`, slot]));
  const aliases: Aliases = {};
  for (const { source, locked, slot } of skills) {
    for (const name of records[slot]?.links ?? []) {
      const alias = `${locked.layer}/${name}`;
      const target = slotAt.get(`${source}/${joinPath(parentOf(locked.path), name)}`);
      if (target && !slots.has(alias) && !slots.has(alias.toLowerCase()) && !pathFault(alias))
        aliases[alias] ??= target;
    }
  }
  return aliases;
}

export function unlinkAliases(project: Project, old: Aliases, wanted: Aliases): void {
  for (const [alias, target] of Object.entries(old)) {
    if (own(wanted, alias) === target || pathFault(alias)) continue;
    if (lstatIfThere(placeOf(project, alias))?.isSymbolicLink()) fs.unlinkSync(placeOf(project, alias));
  }
}

export function linkAliases(project: Project, aliases: Aliases): void {
  for (const [alias, target] of Object.entries(aliases)) {
    const place = placeOf(project, alias);
    // A junction is absolute, so it goes astray when the project is moved.
    if (lstatIfThere(place)?.isSymbolicLink() && landingPath(place) !== landingPath(placeOf(project, target)))
      fs.unlinkSync(place);
    if (fs.existsSync(path.dirname(place)) && !lstatIfThere(place)) tryToLink(path.join('..', target), place);
  }
}

function placeOf(project: Project, alias: string): string {
  return path.join(cachePath(project, parentOf(alias)), nameOf(alias));
}
