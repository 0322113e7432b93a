import { nameOf } from './trees/file-tree.ts';

const LITTER = new Set(['__pycache__', '.DS_Store', 'Thumbs.db']);

/** Left behind by running a skill's scripts or opening its folder, and worth nothing. */
export function isLitter(path: string): boolean {
  return LITTER.has(nameOf(path));
}

/** A dot file or `node_modules` that a person adds to a skill is theirs, so we never serve, patch or delete it. */
export function isPrivate(path: string): boolean {
  return /(^|\/)(\.|node_modules(\/|$))/.test(path);
}

/** On disk, litter and private files are not part of a skill. */
export function isStray(path: string): boolean {
  return isLitter(path) || isPrivate(path);
}
