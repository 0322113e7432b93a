import path from 'node:path';
import { enforceLimit } from '../../support/limits.ts';

export type EntryKind = 'file' | 'folder' | 'symlink' | 'submodule';

export interface TreeEntry {
  name: string;
  kind: EntryKind;
}

export interface FileContent {
  bytes: Buffer;
  executable: boolean;
}

/** Sees a file's size before its bytes are read, and throws to refuse it. */
export type Admit = (size: number) => void;

/** A git commit, a folder or an archive. Paths are relative, with `/`; the root is the empty path. */
export interface FileTree {
  list(folder: string): readonly TreeEntry[];
  kindOf(path: string): EntryKind | undefined;
  /** Reads that are started together are served together. */
  read(path: string, admit: Admit): Promise<FileContent>;
  /** The file of this tree that a symlink ends at, if there is one. */
  linkTarget(path: string): Promise<string | undefined>;
  /** In a commit: the commit that a submodule is at. */
  submoduleCommit?(path: string): string | undefined;
}

export interface ListedFile {
  path: string;
  kind: Exclude<EntryKind, 'folder'>;
  /** Git's id for it, if git listed it. */
  oid?: string;
}

const MOST_LINK_HOPS = 16;

/** A tree over a flat listing, as git and zip files give one. */
export function listedTree<T extends ListedFile>(
  listing: Iterable<T>,
  readListed: (file: T, admit: Admit) => Promise<FileContent>,
): FileTree {
  const files = new Map<string, T>();
  const folders = new Map<string, TreeEntry[]>([['', []]]);
  const enter = (entryPath: string, kind: EntryKind): void => {
    const parent = parentOf(entryPath);
    if (!folders.has(parent)) {
      folders.set(parent, []);
      enter(parent, 'folder');
    }
    folders.get(parent)?.push({ name: nameOf(entryPath), kind });
  };
  for (const file of listing) {
    files.set(file.path, file);
    enter(file.path, file.kind);
  }

  const tree: FileTree = {
    list: (folder) => folders.get(folder) ?? [],
    kindOf: (entryPath) => (folders.has(entryPath) ? 'folder' : files.get(entryPath)?.kind),
    read: (filePath, admit) => readListed(files.get(filePath) as T, admit),
    submoduleCommit: (entryPath) => (tree.kindOf(entryPath) === 'submodule' ? files.get(entryPath)?.oid : undefined),
    async linkTarget(link) {
      let current = link;
      for (let hops = 0; hops < MOST_LINK_HOPS && tree.kindOf(current) === 'symlink'; hops++) {
        const target = (await tree.read(current, (size) => enforceLimit('mainFile', size, link))).bytes.toString();
        if (target.startsWith('/')) return undefined;
        current = path.posix.join(parentOf(current), target);
      }
      return tree.kindOf(current) === 'file' ? current : undefined;
    },
  };
  return tree;
}

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function parentOf(entryPath: string): string {
  return entryPath.slice(0, Math.max(0, entryPath.lastIndexOf('/')));
}

export function nameOf(entryPath: string): string {
  return entryPath.slice(entryPath.lastIndexOf('/') + 1);
}

export function isAtOrBelow(folder: string, entryPath: string): boolean {
  return folder === '' || entryPath === folder || entryPath.startsWith(`${folder}/`);
}

/** Of two with one path, the later counts. */
export function byPath<T extends { path: string }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [item.path, item]));
}

/** The tree path for one that a person typed, such as `./skills/pdf/` or `.`. */
export function toTreePath(typed: string): string {
  return typed
    .split(/[/\\]/)
    .filter((part) => part !== '' && part !== '.')
    .join('/');
}
