import fs from 'node:fs';
import path from 'node:path';
import { isWithin, lstatIfThere, statIfThere, toPosix, unlessMissing } from '../../support/disk/files.ts';
import type { Admit, EntryKind, FileContent, FileTree } from './file-tree.ts';

export function folderTree(root: string): FileTree {
  const onDisk = (treePath: string): string => path.join(root, treePath);
  return {
    list: (folder) =>
      (unlessMissing(() => fs.readdirSync(onDisk(folder), { withFileTypes: true })) ?? []).flatMap((entry) => {
        const kind = kindOfStats(entry);
        return kind ? { name: entry.name, kind } : [];
      }),
    kindOf: (treePath) => kindOfStats(treePath === '' ? statIfThere(root) : lstatIfThere(onDisk(treePath))),
    read: async (treePath, admit) => readFromDisk(onDisk(treePath), admit),
    async linkTarget(treePath) {
      const target = unlessMissing(() => fs.realpathSync.native(onDisk(treePath)));
      const realRoot = fs.realpathSync.native(root);
      if (target === undefined || !isWithin(realRoot, target) || !fs.statSync(target).isFile()) return undefined;
      return toPosix(path.relative(realRoot, target));
    },
  };
}

/** Pipes, sockets and devices have no kind: reading one could block for ever. */
export function kindOfStats(stats: fs.Stats | fs.Dirent | undefined): EntryKind | undefined {
  if (stats?.isFile()) return 'file';
  if (stats?.isDirectory()) return 'folder';
  return stats?.isSymbolicLink() ? 'symlink' : undefined;
}

function readFromDisk(file: string, admit: Admit): FileContent {
  const descriptor = fs.openSync(file, 'r');
  try {
    const stats = fs.fstatSync(descriptor);
    admit(stats.size);
    return { bytes: fs.readFileSync(descriptor), executable: isExecutable(stats.mode) };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Git keeps one bit of a file's mode: whether its owner may run it. */
export function isExecutable(mode: number): boolean {
  return (mode & 0o100) !== 0;
}
