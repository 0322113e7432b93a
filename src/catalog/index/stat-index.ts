import path from 'node:path';
import type { Context } from '../../support/context.ts';
import { readDerived, saveDerived } from '../../support/disk/derived.ts';
import { machineCache } from '../../support/disk/machine-cache.ts';

type Row = [key: string, stamp: string, value: unknown];

/**
 * Remembers what was derived from files for as long as their stamps hold, as git's index does.
 * An empty stamp marks a file too fresh to trust, and never matches.
 */
export class StatIndex {
  readonly file: string;
  private known: Row[];
  private used: Row[] = [];
  private changed = false;
  /** Rows are mostly asked for in the order of the last time, and then no look-up is needed. */
  private next = 0;
  private positions: Map<string, number> | undefined;

  constructor(context: Context, identity: string) {
    this.file = path.join(machineCache(context, 'index-v1'), nameFor(identity));
    this.known = JSON.parse(readDerived(this.file)?.toString() ?? '[]') as Row[];
  }

  recall<T>(key: string, stamp: string): T | undefined {
    const position = this.known[this.next]?.[0] === key ? this.next : this.positionOf(key);
    const row = this.known[position];
    if (row) this.next = position + 1;
    if (row?.[1] !== stamp || stamp === '') return undefined;
    this.used.push(row);
    return row[2] as T;
  }

  /** The last value, whatever its stamp, to salvage parts of. */
  recallStale<T>(key: string): T | undefined {
    return this.known[this.positionOf(key)]?.[2] as T | undefined;
  }

  store<T>(key: string, stamp: string, value: T): T {
    this.used.push([key, stamp, value]);
    this.changed = true;
    return value;
  }

  /** Says that a value from `recall` was changed in place. */
  touch(): void {
    this.changed = true;
  }

  /** Keeps the rows that were used since the last save. */
  save(): void {
    if (this.changed || this.used.length !== this.known.length)
      saveDerived(this.file, Buffer.from(JSON.stringify(this.used)));
    [this.known, this.used, this.changed, this.next, this.positions] = [this.used, [], false, 0, undefined];
  }

  /** Saves the values that were changed in place since `save`, unless the next load has begun and will. */
  saveTouched(): void {
    if (!this.changed || this.used.length > 0) return;
    this.used = this.known;
    this.save();
  }

  private positionOf(key: string): number {
    this.positions ??= new Map(this.known.map(([other], position) => [other, position]));
    return this.positions.get(key) ?? -1;
  }
}

/** FNV-1a, to spare loading `crypto`. A row counts only with its own stamp, so a collision only costs time. */
function nameFor(identity: string): string {
  const hash = Buffer.from(identity).reduce(
    (sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n),
    0xcbf29ce484222325n,
  );
  return hash.toString(16);
}
