import fs, { type Stats } from 'node:fs';
import { statIfThere, unlessMissing } from '../../support/disk/files.ts';
import { isSettled, stampAt, stampOf } from '../../support/disk/stamp.ts';

const TURN_MS = { shortest: 0.2, longest: 8 };

/** Notes every file and folder that a catalog was made from, to tell later whether it is out of date. */
export class Observer {
  private readonly stamps = new Map<string, string>();
  private readonly unreadable = new Set<string>();
  private readonly startedAt = Date.now();

  stat(file: string): Stats | undefined {
    const stats = statIfThere(file);
    this.note(file, stats);
    return stats;
  }

  /** Empty when the file is too fresh for its stamp to be trusted. */
  stamp(file: string): string {
    return this.stamps.get(file) ?? this.note(file, statIfThere(file));
  }

  /** Like `stamp`, but never throws: for a file that the catalog can do without. */
  watch(file: string): void {
    try {
      this.stamp(file);
    } catch {
      this.noteUnreadable(file);
    }
  }

  /** A file can become readable and keep its stamp, as when the mode of a folder above it changes. */
  noteUnreadable(file: string): void {
    this.unreadable.add(file);
  }

  stampOfAll(files: readonly string[]): string {
    const stamps = files.map((file) => this.stamp(file));
    return stamps.includes('') ? '' : stamps.join();
  }

  /**
   * Checks the stamps in short turns, so that a server keeps answering meanwhile. The busier the server is between
   * turns, the longer the next turn, or a busy server would never get through them all.
   */
  async seesChange(): Promise<boolean> {
    if ([...this.unreadable].some((file) => !readFailure(file))) return true;
    let turnEnds = performance.now() + TURN_MS.shortest;
    for (const [file, stamp] of this.stamps) {
      if (stampAt(file) !== stamp) return true;
      const pausedAt = performance.now();
      if (pausedAt < turnEnds) continue;
      await new Promise(setImmediate);
      const now = performance.now();
      turnEnds = now + Math.min(TURN_MS.longest, Math.max(TURN_MS.shortest, (now - pausedAt) / 2));
    }
    return false;
  }

  private note(file: string, stats: Stats | undefined): string {
    const stamp = isSettled(stats, this.startedAt) ? stampOf(stats) : '';
    this.stamps.set(file, stamp);
    return stamp;
  }
}

/** The error that reading a file or listing a folder would give, if any. One that is gone gives none. */
export function readFailure(file: string): unknown {
  try {
    return unlessMissing(() => fs.accessSync(file, fs.constants.R_OK));
  } catch (error) {
    return error;
  }
}
