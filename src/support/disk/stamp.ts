import type { Stats } from 'node:fs';
import { unlessFails } from '../error.ts';
import { statIfThere } from './files.ts';

/**
 * Changes whenever a file does. No program can set the change time, so an edit that restores size and
 * modification time still shows, and a clone cannot forge a stamp.
 */
export function stampOf(stats: Stats | undefined): string {
  if (!stats) return 'none';
  return `${stats.ino}:${stats.size}:${Math.floor(stats.ctimeMs)}:${Math.floor(stats.ctimeMs - stats.mtimeMs)}`;
}

/** For a file that may lie in a folder that cannot be entered. */
export function stampAt(file: string): string {
  return unlessFails(() => stampOf(statIfThere(file))) ?? 'unreadable';
}

/** A file that changed within one tick of the file system's clock can change again and keep its stamp. */
export function isSettled(stats: Stats | undefined, now: number): boolean {
  if (!stats) return true;
  const tick = stats.ctimeMs % 1000 === 0 ? 2000 : 25;
  return Math.abs(now - stats.ctimeMs) > tick;
}
