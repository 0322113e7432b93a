import { compareText } from '../support/collections.ts';
import { SkillCentralError } from '../support/error.ts';
import { type Finding, warning } from '../support/finding.ts';
import { enforceLimit } from '../support/limits.ts';
import { type SkillLocation, skillAt } from './discovery/walk.ts';
import { integrityOf, manifestOf } from './integrity.ts';
import { isSkillMd, type SkillFile } from './skill.ts';
import { type FileTree, joinPath, nameOf } from './trees/file-tree.ts';
import { assertSafePaths } from './trees/safe-path.ts';

/** A skill's files before they are read: each path in the skill, with the path in `tree` that has its bytes. */
export interface SkillListing {
  tree: FileTree;
  origins: Map<string, string>;
  /** What was left out, and why. */
  findings: Finding[];
  /** What to call the skill's folder in messages. */
  label: string;
}

/** Says whether a path in the skill is not one of its files. */
type LeaveOut = (path: string) => boolean;

export async function listSkillFiles(
  tree: FileTree,
  location: SkillLocation,
  label: string,
  omit: LeaveOut,
): Promise<SkillListing> {
  if (location.packaging === 'file') {
    return { tree, origins: new Map([[nameOf(location.path), location.path]]), findings: [], label };
  }
  if (location.packaging === 'archive') return listArchive(tree, location, label, omit);
  const listing: SkillListing = { tree, origins: new Map(), findings: [], label };
  const links: string[] = [];
  const leaveOut = (path: string, what: string): void => {
    const place = { file: joinPath(label, path) };
    listing.findings.push(warning('LEFT_OUT', `${what}, so it is left out`, 'put a real file in its place', place));
  };
  const visit = (folder: string, depth: number): void => {
    enforceLimit('depth', depth, label);
    for (const { name, kind } of tree.list(folder === '' ? location.path : joinPath(location.path, folder))) {
      // Joined by hand: a hostile name such as `..` must reach the safety check as it is.
      const path = joinPath(folder, name);
      if (omit(path)) continue;
      if (kind === 'folder') visit(path, depth + 1);
      else if (kind === 'submodule') leaveOut(path, 'is a submodule');
      else if (kind === 'symlink') links.push(path);
      else listing.origins.set(path, joinPath(location.path, path));
      enforceLimit('skillFiles', listing.origins.size + links.length, label);
    }
  };
  visit('', 0);
  const targets = await Promise.all(links.map((path) => tree.linkTarget(joinPath(location.path, path))));
  for (const [index, path] of links.entries()) {
    const target = targets[index];
    if (target === undefined || omit(target)) leaveOut(path, 'is a symlink to no file that belongs with the skill');
    else listing.origins.set(path, target);
  }
  return listing;
}

/** A lock's hash may cover an archive's file names as read in code page 437. Those names stay until the pin moves. */
async function listArchive(
  tree: FileTree,
  { path, lockedIntegrity }: SkillLocation,
  label: string,
  omit: LeaveOut,
): Promise<SkillListing> {
  const list = async (dosNames: boolean): Promise<SkillListing> => {
    const archive = await openArchive(tree, path, label, dosNames);
    return listSkillFiles(archive.tree, archive.location, label, omit);
  };
  const listing = await list(false);
  if (lockedIntegrity === undefined || ![...listing.origins.keys()].some((name) => /[^ -~]/.test(name))) return listing;
  const inDosNames = await list(true);
  return integrityOf(manifestOf(await readSkillFiles(inDosNames))) === lockedIntegrity ? inDosNames : listing;
}

/** Reads a listing whole, within the limits, sorted by path. */
export async function readSkillFiles({ tree, origins, label }: SkillListing): Promise<SkillFile[]> {
  let total = 0;
  const files = await Promise.all(
    Array.from(origins, async ([path, origin]) => {
      const content = await tree.read(origin, (size) => {
        enforceLimit(isSkillMd(path) || origins.size === 1 ? 'mainFile' : 'file', size, joinPath(label, path));
        total += size;
        enforceLimit('skillBytes', total, label);
      });
      return { path, ...content };
    }),
  );
  return files.sort((a, b) => compareText(a.path, b.path));
}

/** Reads files that are about to be written to disk, so their paths must be safe on every system. */
export async function readPortableFiles(listing: SkillListing): Promise<SkillFile[]> {
  assertSafePaths([...listing.origins.keys()], listing.label);
  return readSkillFiles(listing);
}

/** Finds the skill in an archive: at its root, or in its single top folder. */
export async function openArchive(
  tree: FileTree,
  path: string,
  label: string,
  dosNames = false,
): Promise<{ tree: FileTree; location: SkillLocation }> {
  const [{ archiveTree }, { bytes }] = await Promise.all([
    import('./trees/archive-tree.ts'),
    tree.read(path, (size) => enforceLimit('file', size, label)),
  ]);
  const archive = await archiveTree(bytes, label, dosNames);
  const [top, ...others] = archive.list('').filter(({ name }) => name !== '.DS_Store');
  const location =
    skillAt(archive, '') ?? (top?.kind === 'folder' && others.length === 0 ? skillAt(archive, top.name) : undefined);
  if (location) return { tree: archive, location };
  const hint = 'put `SKILL.md` at the root of the archive, or in its single top folder';
  throw new SkillCentralError('BAD_SKILL', 'holds no `SKILL.md`', hint, { file: label });
}
