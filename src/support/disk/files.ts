import fs from 'node:fs';
import path from 'node:path';
import { hasCode, unlessFailsWith } from '../error.ts';

/** No system follows more symlinks in one path, so a write through a longer chain or a loop lands nowhere. */
const MOST_LINKS = 64;

/** The system's codes for a file that is there, but cannot be read. */
export const CANNOT_READ = ['EACCES', 'EPERM', 'EIO'];

/** Links to a folder, and says whether this file system could. A junction needs no privilege on Windows. */
export function tryToLink(target: string, place: string): boolean {
  try {
    fs.mkdirSync(path.dirname(place), { recursive: true });
    fs.symlinkSync(target, place, 'junction');
    return true;
  } catch (error) {
    if (hasCode(error, 'EPERM', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS', 'EINVAL')) return false;
    throw error;
  }
}

export function uniqueName(): string {
  return `${process.pid}-${Math.random().toString(36).slice(2, 10)}`;
}

export function unlessMissing<T>(read: () => T): T | undefined {
  return unlessFailsWith(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'], read);
}

export function readIfThere(file: string): Buffer | undefined {
  return unlessMissing(() => fs.readFileSync(file));
}

export function listIfThere(folder: string): string[] {
  return unlessMissing(() => fs.readdirSync(folder)) ?? [];
}

export function lstatIfThere(file: string): fs.Stats | undefined {
  return unlessMissing(() => fs.lstatSync(file, { throwIfNoEntry: false }));
}

export function statIfThere(file: string): fs.Stats | undefined {
  return unlessMissing(() => fs.statSync(file, { throwIfNoEntry: false }));
}

export function removeTree(folder: string): void {
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Returns whether the folder is gone. */
export function removeIfEmpty(folder: string): boolean {
  try {
    fs.rmdirSync(folder);
    return true;
  } catch (error) {
    return hasCode(error, 'ENOENT');
  }
}

/** Whether `file` is `folder` or lies below it, by name alone. */
export function isWithin(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** Where a write to `file` would land: its real path, though its last parts, or a symlink's target, may not exist yet. */
export function landingPath(file: string): string {
  let linksLeft = MOST_LINKS;
  const land = (place: string): string => {
    const real = unlessMissing(() => fs.realpathSync.native(place));
    if (real !== undefined || path.dirname(place) === place) return real ?? place;
    const folder = land(path.dirname(place));
    const landing = path.join(folder, path.basename(place));
    if (!lstatIfThere(landing)?.isSymbolicLink() || linksLeft-- <= 0) return landing;
    const target = path.sep === '/' ? fs.readlinkSync(landing) : path.normalize(fs.readlinkSync(landing));
    const { root } = path.parse(target);
    // The target is followed name by name, since `..` after a symlink leads to the parent of its target.
    const names = target.slice(root.length).split(path.sep);
    return names.reduce((reached, name) => land(path.join(reached, name)), path.resolve(folder, root));
  };
  return land(file);
}

/** The absolute path that a symlink names, whether or not anything is there. */
export function linkTarget(link: string): string {
  return path.resolve(path.dirname(link), fs.readlinkSync(link));
}

export function toPosix(file: string): string {
  return file.split(path.sep).join('/');
}

/** A path as people want to read it: relative when it is inside `base`. */
export function shortPath(base: string, file: string): string {
  return isWithin(base, file) ? toPosix(path.relative(base, file)) || '.' : file;
}

/** The path on disk of a tree's file. It avoids `path.join`, which costs more than the `stat` that usually follows. */
export function onDisk(root: string, treePath: string): string {
  if (treePath === '') return root;
  return root + path.sep + (path.sep === '/' ? treePath : treePath.replaceAll('/', path.sep));
}
