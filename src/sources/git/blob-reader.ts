import type { Admit } from '../../skill/trees/file-tree.ts';
import { groupBy, unique } from '../../support/collections.ts';
import type { Remote } from '../remote.ts';
import { downloadBlobs } from './cache.ts';
import { type CatFile, openCatFile } from './cat-file.ts';
import { GitFailure } from './errors.ts';
import { contentParser, sizeParser } from './output.ts';

interface Request {
  oid: string;
  admit: Admit;
  resolve: (bytes: Buffer) => void;
  reject: (error: unknown) => void;
}

/** Git inflates more slowly than we hash and scan, so past this many bytes a second process pays for itself. */
const SHARED_FROM = 8 * 2 ** 20;

/** Reads blobs in batches. Sizes come first, so a refused file is never read, and what is missing is fetched meanwhile. */
export class BlobReader {
  private readonly remote: Remote;
  private readonly sizes: CatFile<number>;
  private readonly readers: [CatFile<Buffer>, ...CatFile<Buffer>[]];
  private readonly known = new Map<string, Buffer>();
  private readonly knownSizes = new Map<string, number>();
  private expected: string[] = [];
  private waiting: Request[] = [];
  private fetching = Promise.resolve();

  constructor(remote: Remote) {
    this.remote = remote;
    this.sizes = openCatFile(remote, '--batch-check', sizeParser);
    this.readers = [openCatFile(remote, '--batch', contentParser)];
  }

  /** Blobs that will be read later. If a fetch is needed anyway, it brings these too. */
  expect(oids: readonly string[]): void {
    this.expected = this.expected.concat(oids);
    // Whoever needs one of them hears of a failure.
    if (this.remote.lacks === 'large blobs') this.fetch([]).catch(() => {});
  }

  read(oid: string, admit: Admit): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const known = this.known.get(oid);
      if (known) {
        admit(known.length);
        resolve(known);
      } else if (this.waiting.push({ oid, admit, resolve, reject }) === 1) setImmediate(() => void this.serve());
    });
  }

  /** Fails unless each of these objects is here, and is what its id says. */
  async verify(oids: readonly string[]): Promise<void> {
    let damaged: string | undefined;
    await this.readers[0].ask(oids, (bytes, position) => {
      if (!bytes) damaged = oids[position];
    });
    if (damaged) throw unreadable(damaged);
  }

  async close(): Promise<void> {
    for (const git of [this.sizes, ...this.readers]) git.close();
    await this.fetching.catch(() => {});
  }

  private async serve(): Promise<void> {
    const batch = this.waiting.splice(0);
    try {
      const missing = await this.readPresent(batch);
      if (missing.length === 0) return;
      await this.fetch(missing.map(({ oid }) => oid));
      const [lost] = await this.readPresent(missing);
      if (lost) throw unreadable(lost.oid);
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }

  /** Starts to read what the cache has, and returns the other requests. */
  private async readPresent(requests: readonly Request[]): Promise<Request[]> {
    const sizes = await this.sizesOf(requests.map(({ oid }) => oid));
    const admitted = requests.filter(({ oid, admit, reject }) => {
      const size = sizes.get(oid);
      try {
        if (size !== undefined) admit(size);
        return size !== undefined;
      } catch (error) {
        reject(error);
        return false;
      }
    });
    const total = admitted.reduce((sum, { oid }) => sum + (sizes.get(oid) as number), 0);
    if (total > SHARED_FROM) this.readers[1] ??= openCatFile(this.remote, '--batch', contentParser);
    const askers = [...groupBy(admitted, ({ oid }) => oid).values()];
    for (const [turn, reader] of this.readers.entries())
      this.stream(
        reader,
        askers.filter((_, position) => position % this.readers.length === turn),
      );
    return requests.filter(({ oid }) => !sizes.has(oid));
  }

  /** Each of `askers` is the requests for one blob. */
  private stream(reader: CatFile<Buffer>, askers: readonly [Request, ...Request[]][]): void {
    const deliver = (bytes: Buffer | undefined, position: number): void => {
      for (const { oid, resolve, reject } of askers[position] ?? []) {
        if (bytes) this.known.set(oid, bytes);
        if (bytes) resolve(bytes);
        else reject(unreadable(oid));
      }
    };
    reader
      .ask(
        askers.map(([{ oid }]) => oid),
        deliver,
      )
      .catch((error: unknown) => {
        for (const { reject } of askers.flat()) reject(error);
      });
  }

  /** Every size known so far. A blob of `oids` that has none is not in the cache. */
  private async sizesOf(oids: readonly string[]): Promise<ReadonlyMap<string, number>> {
    const sizes = this.knownSizes;
    // Each miss makes git rescan its packs, so we do not ask what we know it lacks.
    const asked = this.remote.lacks === 'all blobs' ? [] : oids.filter((oid) => !sizes.has(oid));
    await this.sizes.ask(asked, (size, position) => size !== undefined && sizes.set(asked[position] as string, size));
    return sizes;
  }

  /** One fetch at a time, each of what the ones before did not bring. */
  private fetch(needed: readonly string[]): Promise<void> {
    const oids = unique([...needed, ...this.expected.splice(0)]);
    this.fetching = this.fetching.then(async () => {
      const sizes = await this.sizesOf(oids);
      const missing = oids.filter((oid) => !sizes.has(oid));
      if (missing.length === 0) return;
      await downloadBlobs(this.remote, missing);
      await this.sizesOf(missing);
    });
    return this.fetching;
  }
}

function unreadable(oid: string): GitFailure {
  return new GitFailure(`the object ${oid} cannot be read`);
}
