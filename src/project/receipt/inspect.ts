import fs from 'node:fs';
import { differingPaths, fingerprint, type Manifest, marksExecutable } from '../../skill/integrity.ts';
import { isLitter, isPrivate } from '../../skill/stray-files.ts';
import { byPath, joinPath } from '../../skill/trees/file-tree.ts';
import { isExecutable } from '../../skill/trees/folder-tree.ts';
import { CANNOT_READ, lstatIfThere, unlessMissing } from '../../support/disk/files.ts';
import { isSettled, stampOf } from '../../support/disk/stamp.ts';
import { unlessFailsWith } from '../../support/error.ts';
import { LIMITS } from '../../support/limits.ts';

/** A file as we wrote it. While its stamp holds, it need not be read again. */
export interface WrittenFile {
  path: string;
  fingerprint: string;
  stamp: string;
}

export interface Inspection {
  isFolder: boolean;
  files: WrittenFile[];
  /** The folders that were looked into. */
  folders: string[];
  /** A person's own files and folders, such as `.env`. */
  private: string[];
}

const NOT_A_FILE = 'not a plain file';
const UNREADABLE = 'unreadable';

/** What a folder that we wrote holds now, or nothing if it is gone. */
export function inspectFolder(folder: string, written: readonly WrittenFile[]): Inspection | undefined {
  const stats = lstatIfThere(folder);
  if (!stats) return undefined;
  if (!stats.isDirectory())
    return { isFolder: false, files: [{ path: '.', fingerprint: NOT_A_FILE, stamp: '' }], folders: [], private: [] };
  const known = byPath(written);
  const isOurs = (path: string): boolean =>
    known.has(path) || written.some((other) => other.path.startsWith(`${path}/`));
  const found: Inspection = { isFolder: true, files: [], folders: [], private: [] };
  const visit = (parent: string): void => {
    found.folders.push(parent);
    const entries = unlessUnreadable(() => fs.readdirSync(`${folder}/${parent}`, { withFileTypes: true }));
    if (!entries) found.files.push({ path: parent || '.', fingerprint: UNREADABLE, stamp: '' });
    for (const entry of entries ?? []) {
      const path = joinPath(parent, entry.name);
      if (isLitter(entry.name) && !isOurs(path)) continue;
      if (isPrivate(path) && !isOurs(path)) {
        const isEmpty =
          entry.isDirectory() && unlessUnreadable(() => fs.readdirSync(`${folder}/${path}`))?.length === 0;
        if (!isEmpty) found.private.push(path);
      } else if (entry.isDirectory()) visit(path);
      else {
        const file = unlessUnreadable(() => inspectFile(`${folder}/${path}`, path, known.get(path)));
        found.files.push(file ?? { path, fingerprint: UNREADABLE, stamp: '' });
      }
    }
  };
  visit('');
  return found;
}

/** The paths that were changed, added or deleted since we wrote them. */
export function editsOf(found: Inspection, written: readonly WrittenFile[]): string[] {
  return differingPaths(manifestFrom(found.files), manifestFrom(written));
}

/** The edits that hold someone's work, as a deleted file does not. */
export function workIn(found: Inspection, written: readonly WrittenFile[]): string[] {
  const manifest = manifestFrom(written);
  return found.files.filter((file) => manifest.get(file.path) !== file.fingerprint).map(({ path }) => path);
}

export function wasRead({ fingerprint: print }: WrittenFile): boolean {
  return print !== NOT_A_FILE && print !== UNREADABLE;
}

export function manifestFrom(files: readonly WrittenFile[]): Manifest {
  return new Map(files.map((file) => [file.path, file.fingerprint]));
}

/** Files that are yet to be written, and so have no stamps. */
export function unwritten(manifest: Manifest): WrittenFile[] {
  return Array.from(manifest, ([path, print]) => ({ path, fingerprint: print, stamp: '' }));
}

/** One file that cannot be read must not stop the work on other skills. It may hold anything, so it counts as edited. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  return unlessFailsWith(CANNOT_READ, () => unlessMissing(read));
}

function inspectFile(file: string, path: string, written: WrittenFile | undefined): WrittenFile {
  const stats = lstatIfThere(file);
  const stamp = stampOf(stats);
  if (stats && written?.stamp === stamp) return written;
  if (!stats?.isFile() || stats.size > LIMITS.file.most) return { path, fingerprint: NOT_A_FILE, stamp: '' };
  // Windows has no executable bit to lose.
  const executable = process.platform === 'win32' ? marksExecutable(written?.fingerprint) : isExecutable(stats.mode);
  return {
    path,
    fingerprint: fingerprint({ bytes: fs.readFileSync(file), executable }),
    stamp: isSettled(stats, Date.now()) ? stamp : '',
  };
}
