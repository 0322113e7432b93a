import fs from 'node:fs';
import path from 'node:path';
import type { Layer } from '../../project/layers/layers.ts';
import { readNativeList } from '../../project/native-list.ts';
import { shown } from '../../project/project.ts';
import { type SkillLocation, walkForSkills } from '../../skill/discovery/walk.ts';
import { type EntryKind, type FileTree, joinPath, type TreeEntry } from '../../skill/trees/file-tree.ts';
import { folderTree, kindOfStats } from '../../skill/trees/folder-tree.ts';
import { isWithin, landingPath, onDisk, toPosix } from '../../support/disk/files.ts';
import type { CatalogEntry } from '../catalog.ts';
import { admits, isRefusedLink, type Reading, reportUnreadable, type SummaryOrFinding, summarize } from './reading.ts';

interface WalkedLayer {
  root: string;
  tree: FileTree;
  candidates: SkillLocation[];
  label: string;
}

/** The skills in a layer's folder. */
export async function authoredEntries(
  reading: Reading,
  layer: Layer,
  layers: readonly Layer[],
): Promise<CatalogEntry[]> {
  // If two layers name the same folder, its skills belong to the later one.
  if (layers.findLast((other) => other.path === layer.path) !== layer) return [];
  const { index, observer, findings } = reading;
  const { root, tree, candidates, label } = walkLayer(reading, layer, layers);
  const entries: CatalogEntry[] = [];
  for (const candidate of candidates) {
    const mainFile = onDisk(root, candidate.entry);
    try {
      if (layer.isConfined && isRefusedLink(reading, mainFile)) continue;
      const stamp = observer.stamp(mainFile);
      const summary =
        index.get<SummaryOrFinding>(mainFile, stamp) ??
        index.set(mainFile, stamp, await summarize(tree, candidate, label, path.basename(root)));
      if ('severity' in summary) {
        findings.push(summary);
        continue;
      }
      const [{ id, tags }, { packaging }] = [summary, candidate];
      const location = onDisk(root, candidate.path);
      entries.push({ id, summary, tags, layer, packaging, location, mainFile, stamp, install: undefined });
    } catch (error) {
      reportUnreadable(reading, mainFile, error);
    }
  }
  return entries;
}

/** Walks a folder by the rules for layers. A file belongs to the innermost layer. */
function walkLayer(reading: Reading, { path: location, isConfined }: Layer, layers: readonly Layer[]): WalkedLayer {
  const isOneFile = kindAt(reading, location) === 'file';
  const [root, start] = isOneFile ? [path.dirname(location), path.basename(location)] : [location, ''];
  const inner = new Set(layers.map((other) => toPosix(path.relative(root, other.path))));
  const label = shown(reading.project, root).replace(/^\.$/, '');
  const tree = layerTree(reading, root, isConfined === true);
  const candidates = walkForSkills(tree, start, {
    label,
    report: (finding) => reading.findings.push(finding),
    skip: (folder, { name }) => isIgnored(name) || inner.has(joinPath(folder, name)),
  });
  return { root, tree, candidates, label };
}

/** A folder tree that follows each symlinked skill once, and notes what it looks at. */
function layerTree(reading: Reading, root: string, isConfined: boolean): FileTree {
  const plain = folderTree(root);
  const listings = new Map<string, TreeEntry[]>();
  const reached = kindAt(reading, root) ? [landingPath(root)] : [];
  const follow = (file: string, name: string): TreeEntry[] => {
    const kind = kindAt(reading, file);
    if (!kind) return [];
    const target = fs.realpathSync.native(file);
    const covers = (folder: string): boolean =>
      isWithin(target, folder) ||
      (isWithin(folder, target) && !path.relative(folder, target).split(path.sep).some(isIgnored));
    if (reached.some(covers) || (isConfined && kind === 'folder' && !admits(reading, file))) return [];
    reached.push(target);
    return [{ name, kind }];
  };
  const list = (folder: string): TreeEntry[] => {
    reading.observer.stat(onDisk(root, folder));
    const entries = plain.list(folder);
    // A layer may also be a native folder, and what we put there is not authored.
    const ours = entries.some(({ name }) => name === '.gitignore') ? readNativeList(onDisk(root, folder)) : undefined;
    return entries
      .filter(({ name }) => !ours?.has(name))
      .flatMap((entry) =>
        entry.kind !== 'symlink' || isIgnored(entry.name)
          ? entry
          : follow(onDisk(root, joinPath(folder, entry.name)), entry.name),
      );
  };
  return {
    ...plain,
    kindOf: (treePath) => kindAt(reading, onDisk(root, treePath)),
    list(folder) {
      const listing = listings.get(folder) ?? unlessUnreadable(reading, onDisk(root, folder), () => list(folder)) ?? [];
      listings.set(folder, listing);
      return listing;
    },
  };
}

function kindAt(reading: Reading, file: string): EntryKind | undefined {
  return unlessUnreadable(reading, file, () => kindOfStats(reading.observer.stat(file)));
}

function unlessUnreadable<T>(reading: Reading, file: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    reportUnreadable(reading, file, error);
    return undefined;
  }
}

function isIgnored(name: string): boolean {
  return name.startsWith('_') || name.startsWith('.');
}
