import fs from 'node:fs';
import path from 'node:path';
import type { Layer } from '../project/layers.ts';
import { readNativeList } from '../project/native-list.ts';
import { shown } from '../project/project.ts';
import { type FileTree, joinPath, type TreeEntry } from '../skill/file-tree.ts';
import { folderTree, kindOfStats } from '../skill/folder-tree.ts';
import { type Candidate, walkForSkills } from '../skill/walk.ts';
import { isWithin, landingPath, onDisk, toPosix } from '../support/files.ts';
import { findingOf } from '../support/finding.ts';
import type { CatalogEntry } from './catalog.ts';
import { type Indexed, indexSkill, type Reading } from './reading.ts';

/** The skills in a layer's folder. */
export async function authoredEntries(
  reading: Reading,
  layer: Layer,
  layers: readonly Layer[],
): Promise<CatalogEntry[]> {
  const { index, observer, findings } = reading;
  // Of two layers with one folder, the later has it.
  if (layers.findLast((other) => other.path === layer.path) !== layer) return [];
  const { root, tree, candidates, label } = walkLayer(reading, layer.path, layers);
  const entries: CatalogEntry[] = [];
  for (const candidate of candidates) {
    const mainFile = onDisk(root, candidate.entry);
    const stamp = observer.stamp(mainFile);
    const summary =
      index.recall<Indexed>(mainFile, stamp) ??
      index.store(mainFile, stamp, await indexSkill(tree, candidate, label, path.basename(root)));
    if ('severity' in summary) {
      findings.push(summary);
      continue;
    }
    const { id, tags } = summary;
    const location = onDisk(root, candidate.path);
    entries.push({
      id,
      summary,
      tags,
      layer,
      packaging: candidate.packaging,
      location,
      mainFile,
      stamp,
      install: undefined,
    });
  }
  return entries;
}

/** Walks a folder by the rules for layers. A file belongs to the innermost layer. */
function walkLayer(
  reading: Reading,
  location: string,
  layers: readonly Layer[],
): { root: string; tree: FileTree; candidates: Candidate[]; label: string } {
  const isOneFile = reading.observer.stat(location)?.isFile() === true;
  const [root, start] = isOneFile ? [path.dirname(location), path.basename(location)] : [location, ''];
  const inner = new Set(layers.map((other) => toPosix(path.relative(root, other.path))));
  const label = shown(reading.project, root).replace(/^\.$/, '');
  const tree = layerTree(reading, root);
  const candidates = walkForSkills(tree, start, {
    label,
    report: (finding) => reading.findings.push(finding),
    skip: (folder, { name }) => isIgnored(name) || inner.has(joinPath(folder, name)),
  });
  return { root, tree, candidates, label };
}

/** A folder tree that follows each symlinked skill once, and notes what it looks at. */
function layerTree({ observer, findings }: Reading, root: string): FileTree {
  const plain = folderTree(root);
  const listings = new Map<string, TreeEntry[]>();
  const reached = [landingPath(root)];
  const follow = (file: string, name: string): TreeEntry[] => {
    const kind = kindOfStats(observer.stat(file));
    if (!kind) return [];
    const target = fs.realpathSync.native(file);
    const covers = (folder: string): boolean =>
      isWithin(target, folder) ||
      (isWithin(folder, target) && !path.relative(folder, target).split(path.sep).some(isIgnored));
    if (reached.some(covers)) return [];
    reached.push(target);
    return [{ name, kind }];
  };
  const guarded = <T>(read: () => T, otherwise: T): T => {
    try {
      return read();
    } catch (error) {
      findings.push(findingOf(error));
      return otherwise;
    }
  };
  const list = (folder: string): TreeEntry[] => {
    observer.stat(onDisk(root, folder));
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
    // A folder that cannot be entered is reported when it is listed.
    kindOf(treePath) {
      try {
        return kindOfStats(observer.stat(onDisk(root, treePath)));
      } catch {
        return undefined;
      }
    },
    list(folder) {
      const listing = listings.get(folder) ?? guarded(() => list(folder), []);
      listings.set(folder, listing);
      return listing;
    },
  };
}

function isIgnored(name: string): boolean {
  return name.startsWith('_') || name.startsWith('.');
}
