/**
 * Where one command builds new skills and puts old ones aside, in the project's cache:
 *
 *     .staging-<unique>/new-<slot>         a new skill, until it is renamed into place
 *     .staging-<unique>/replaced-<slot>    the folder that was there
 *     .staging-<unique>/private-<slot>     a person's own files, on their way from the old folder to the new
 *     .trash-<unique>                      a staging folder that is done with
 *
 * Each command has a folder of its own, so a file that cannot be deleted is in nobody's way.
 */
import fs from 'node:fs';
import path from 'node:path';
import { cachePath, type Project } from '../../project/project.ts';
import { nameOf, parentOf } from '../../skill/trees/file-tree.ts';
import { pathFault } from '../../skill/trees/safe-path.ts';
import { listIfThere, lstatIfThere, removeTree, uniqueName } from '../../support/disk/files.ts';
import { rename } from '../../support/disk/replace.ts';

type Purpose = 'new' | 'replaced' | 'private';

export function newStagingFolder(project: Project): string {
  return cachePath(project, `.staging-${uniqueName()}`);
}

export function stagedPath(staging: string, purpose: Purpose, slot: string): string {
  return path.join(staging, `${purpose}-${slot.replace('/', '+')}`);
}

/** Moves a file, or what a folder holds, and replaces nothing: a file whose name is taken gets another. */
export function moveInto(from: string, to: string): void {
  const taken = lstatIfThere(to);
  if (!taken) {
    fs.mkdirSync(path.dirname(to), { recursive: true });
    rename(from, to);
  } else if (taken.isDirectory() && lstatIfThere(from)?.isDirectory()) {
    for (const name of fs.readdirSync(from)) moveInto(path.join(from, name), path.join(to, name));
  } else moveInto(from, `${to}.yours`);
}

/** Renamed first, so that what cannot be deleted is never taken for a swap that stopped halfway. */
export function discardStaging(staging: string): void {
  const trash = path.join(path.dirname(staging), `.trash-${uniqueName()}`);
  try {
    rename(staging, trash);
    removeTree(trash);
  } catch {
    // The next command tries again.
  }
}

/** After a swap that stopped halfway, puts back the old skills and people's own files. */
export function recoverStaging(project: Project): void {
  for (const name of fs.readdirSync(project.cacheFolder).filter((one) => /^\.(staging|trash)/.test(one))) {
    const staging = cachePath(project, name);
    if (name.startsWith('.staging')) {
      for (const [from, home] of staged(project, staging, 'replaced')) if (!lstatIfThere(home)) moveInto(from, home);
      for (const [from, home] of staged(project, staging, 'private')) moveInto(from, home);
    }
    discardStaging(staging);
  }
}

function staged(project: Project, staging: string, purpose: Purpose): [from: string, home: string][] {
  const names = listIfThere(staging).filter((name) => name.startsWith(`${purpose}-`));
  return names.flatMap((name): [string, string][] => {
    const slot = name.slice(purpose.length + 1).replace(/\+(?=[^+]*$)/, '/');
    if (pathFault(slot)) return [];
    return [[path.join(staging, name), path.join(cachePath(project, parentOf(slot)), nameOf(slot))]];
  });
}
