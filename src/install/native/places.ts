/** Where a project has native entries, or may have. */
import fs from 'node:fs';
import path from 'node:path';
import { type Project, resolvePath, writablePath } from '../../project/project.ts';
import type { NativeRecord, Receipt } from '../../project/receipt/receipt.ts';
import { unique } from '../../support/collections.ts';
import { isWithin, landingPath, linkTarget, toPosix, unlessMissing } from '../../support/disk/files.ts';
import { unlessFailsWith } from '../../support/error.ts';

/** Real paths, since one target is often a symlink to another. */
export function targetFolders(project: Project, targets: readonly string[]): string[] {
  return unique(
    targets.map((target) => writablePath(project, resolvePath(project.root, target, project.context.home))),
  );
}

/** What the receipt lists, by absolute path. A key that ends in `/` is a native folder that we made. */
export function recordedPlaces(
  project: Project,
  { native }: Receipt,
): { entries: Map<string, NativeRecord>; madeFolders: string[] } {
  const root = landingPath(project.root);
  const places = { entries: new Map<string, NativeRecord>(), madeFolders: [] as string[] };
  for (const [key, record] of Object.entries(native)) {
    const place = safePlace(project, path.resolve(root, key));
    if (place && key.endsWith('/')) places.madeFolders.push(place);
    else if (place) places.entries.set(place, record);
  }
  return places;
}

/** A place's name in the receipt. `root` is the real path of the project. */
export function keyOf(root: string, place: string): string {
  return toPosix(path.relative(root, place));
}

/** The links in a native folder that lead to installed skills, each with its slot. Only we make those. */
export function linksToCache(project: Project, folder: string): Map<string, string> {
  const cache = landingPath(project.cacheFolder);
  const links = new Map<string, string>();
  for (const entry of unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
    const place = path.join(folder, entry.name);
    const target = entry.isSymbolicLink() && linkTarget(place);
    if (target && path.basename(target) === entry.name && isWithin(cache, target))
      links.set(place, keyOf(cache, target));
  }
  return links;
}

/** The receipt of a cloned project may name any place. */
function safePlace(project: Project, place: string): string | undefined {
  const folder = unlessFailsWith(['UNSAFE_PATH'], () => writablePath(project, path.dirname(place)));
  return folder && path.join(folder, path.basename(place));
}
