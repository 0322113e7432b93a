/** Reads a skill as it is stored. What an agent gets comes from `deliver.ts`. */
import path from 'node:path';
import { shown } from '../../project/project.ts';
import type { SkillLocation } from '../../skill/discovery/walk.ts';
import { type ParsedSkill, readSkill } from '../../skill/read-skill.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { listSkillFiles, readSkillFiles, type SkillListing } from '../../skill/skill-files.ts';
import { isStray } from '../../skill/stray-files.ts';
import { type FileTree, isAtOrBelow } from '../../skill/trees/file-tree.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { statIfThere } from '../../support/disk/files.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { unchangedFiles } from '../edits.ts';
import { tryBriefly } from '../try-briefly.ts';

/** Reads the skill from disk now, so that no index can serve stale text. */
export async function readEntry(catalog: Catalog, entry: CatalogEntry): Promise<ParsedSkill> {
  const { tree, candidate, label } = openEntry(catalog, entry);
  const { skill, findings } = await readSkill(tree, candidate, label, path.basename(entry.location));
  return { skill: { ...skill, id: entry.id, tags: entry.tags }, findings };
}

/** The files to serve. A dot file is left out unless its source gave it, which keeps a person's `.env` private. */
export async function listEntryFiles(catalog: Catalog, entry: CatalogEntry): Promise<SkillListing> {
  const { tree, candidate } = openEntry(catalog, entry);
  let unchanged: string[] | undefined;
  const isFromSource = (file: string): boolean =>
    (unchanged ??= entry.install ? unchangedFiles(entry.install) : []).some((written) => isAtOrBelow(file, written));
  const isLeftOut = (file: string): boolean => isStray(file) && !isFromSource(file);
  const label = shown(catalog.project, entry.packaging === 'file' ? path.dirname(entry.location) : entry.location);
  const listing = await listSkillFiles(tree, candidate, label, isLeftOut);
  // The walk followed a symlinked `SKILL.md` to find this skill, so it belongs to it.
  if (entry.packaging === 'folder') listing.origins.set(candidate.entry, candidate.entry);
  return listing;
}

export function readEntryFiles(catalog: Catalog, entry: CatalogEntry): Promise<SkillFile[]> {
  return inOneVersion(entry, async () => readSkillFiles(await listEntryFiles(catalog, entry)));
}

/** An install replaces a skill's folder by two renames. If that happens while `read` runs, `read` starts again. */
export function inOneVersion<T>({ install }: CatalogEntry, read: () => Promise<T>): Promise<T> {
  if (!install) return read();
  const inode = (): number | undefined => statIfThere(install.folder)?.ino;
  let before: number | undefined;
  return tryBriefly(
    () => {
      before = inode();
      return read();
    },
    () => before === undefined || inode() !== before,
  );
}

function openEntry(
  { project, reach }: Catalog,
  { packaging, location, mainFile, layer, install }: CatalogEntry,
): { tree: FileTree; candidate: SkillLocation; label: string } {
  // A pull may have put a symlink in its place since it was found.
  if (install ? !install.owner.global : layer.isConfined)
    for (const file of new Set([location, mainFile])) reach.assert(file);
  const [folder, name] = [path.dirname(mainFile), path.basename(mainFile)];
  const candidate = { path: packaging === 'folder' ? '' : name, packaging, entry: name };
  return { tree: folderTree(folder), candidate, label: shown(project, folder) };
}
