import fs, { type Stats } from 'node:fs';
import { statIfThere, unlessMissing } from '../../support/disk/files.ts';
import { isSettled, stampAt, stampOf } from '../../support/disk/stamp.ts';

const TURN_MS = { shortest: 0.2, longest: 8 };

/** Notes every file and folder that a catalog was made from, to tell later whether it still holds. */
export class Observer {
  private readonly stamps = new Map<string, string>();
  private readonly unreadable = new Set<string>();
  private readonly startedAt = Date.now();
  private readonly isWatching: boolean;

  /** Unless it is watching, nobody will ask `seesChange`. */
  constructor(isWatching: boolean) {
    this.isWatching = isWatching;
  }

  stat(file: string): Stats | undefined {
    const stats = statIfThere(file);
    this.note(file, stats);
    return stats;
  }

  /** Empty when the file is too fresh for its stamp to be trusted. */
  stamp(file: string): string {
    return this.stamps.get(file) ?? this.note(file, statIfThere(file));
  }

  /** For a file that is asked about once, which only a watcher has reason to remember. */
  stampOnce(file: string): string {
    return this.isWatching ? this.stamp(file) : this.trusted(statIfThere(file));
  }

  /** For a file that the catalog can do without. */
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
   * Works in short turns, so that a server keeps answering meanwhile. A turn grows with the work done between turns:
   * else a busy server would never finish a look, and a request would have to wait for a whole one.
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
    const stamp = this.trusted(stats);
    this.stamps.set(file, stamp);
    return stamp;
  }

  private trusted(stats: Stats | undefined): string {
    return isSettled(stats, this.startedAt) ? stampOf(stats) : '';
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
