/**
 * Parsing every skill would make each command slow. So, like git's index, this remembers what was read from a file for
 * as long as the file's stamp stays the same. It is one JSON file in the machine cache, and is always safe to delete.
 */
import path from 'node:path';
import { crc32 } from 'node:zlib';
import type { Context } from '../../support/context.ts';
import { readDerived, saveDerived } from '../../support/disk/derived.ts';
import { machineCache } from '../../support/disk/machine-cache.ts';

interface Row {
  key: string;
  stamp: string;
  value: unknown;
}

export class StatIndex {
  readonly file: string;
  private readonly rows = new Map<string, Row>();
  private readonly used = new Set<Row>();
  private hasChanged = false;

  /** Two identities may get one file name. That only costs time, since each row is checked against its stamp. */
  constructor(context: Context, identity: string) {
    this.file = path.join(machineCache(context, 'index-v1'), crc32(identity).toString(16));
    for (const row of JSON.parse(readDerived(this.file)?.toString() ?? '[]') as Row[]) this.rows.set(row.key, row);
  }

  /** An empty stamp marks a file that changed too recently to be trusted, so it never matches. */
  get<T>(key: string, stamp: string): T | undefined {
    const row = this.rows.get(key);
    if (row?.stamp !== stamp || stamp === '') return undefined;
    this.used.add(row);
    return row.value as T;
  }

  /** The last value, whatever its stamp, for reusing the parts that are still good. */
  getStale<T>(key: string): T | undefined {
    return this.rows.get(key)?.value as T | undefined;
  }

  set<T>(key: string, stamp: string, value: T): T {
    const row = { key, stamp, value };
    this.rows.set(key, row);
    this.used.add(row);
    this.markChanged();
    return value;
  }

  /** For a value that was changed in place. */
  markChanged(): void {
    this.hasChanged = true;
  }

  /** Drops the rows that nobody has asked for since the last call, such as those of deleted skills. */
  prune(): void {
    for (const row of this.rows.values()) {
      if (this.used.has(row)) continue;
      this.rows.delete(row.key);
      this.markChanged();
    }
    this.used.clear();
  }

  save(): void {
    if (this.hasChanged) saveDerived(this.file, Buffer.from(JSON.stringify([...this.rows.values()])));
    this.hasChanged = false;
  }
}
