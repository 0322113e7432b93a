import type { Admit } from '../../skill/trees/file-tree.ts';
import { unique } from '../../support/collections.ts';
import type { Remote } from '../remote.ts';
import { downloadBlobs } from './cache.ts';
import { type CatFile, openCatFile } from './cat-file.ts';
import { GitFailure } from './errors.ts';
import { contentParser, sizeParser } from './output.ts';

/** Reads a remote's blobs from the cache. Reads that start together share one fetch of what the cache lacks. */
export class BlobReader {
  private readonly remote: Remote;
  private readonly sizeReader: CatFile<number>;
  private readonly contentReader: CatFile<Buffer>;
  private readonly sizes = new Map<string, number>();
  private readonly contents = new Map<string, Promise<Buffer>>();
  private expected: string[] = [];
  private batch: { oids: string[]; done: Promise<void> } | undefined;
  private fetching = Promise.resolve();

  constructor(remote: Remote) {
    this.remote = remote;
    this.sizeReader = openCatFile(remote, '--batch-check', sizeParser);
    this.contentReader = openCatFile(remote, '--batch', contentParser);
  }

  /** The size comes first, so that a file which `admit` refuses is never read. */
  async read(oid: string, admit: Admit): Promise<Buffer> {
    admit(await this.sizeOf(oid));
    const content = this.contents.get(oid) ?? this.readObject(oid);
    this.contents.set(oid, content);
    return content;
  }

  /** Fails unless the object is in the cache and matches its id. */
  async readObject(oid: string): Promise<Buffer> {
    return (await this.contentReader.ask(oid)) ?? unreadable(oid);
  }

  /** Names blobs that will be read later. If a fetch is needed anyway, it brings these too. */
  expect(oids: readonly string[]): void {
    this.expected = this.expected.concat(oids);
  }

  async close(): Promise<void> {
    this.sizeReader.close();
    this.contentReader.close();
    await this.fetching.catch(() => {});
  }

  private async sizeOf(oid: string): Promise<number> {
    try {
      if (!this.sizes.has(oid)) await this.addToBatch(oid);
    } catch (error) {
      // A failed fetch does not concern a blob that was in the cache already.
      if (!this.sizes.has(oid)) throw error;
    }
    return this.sizes.get(oid) ?? unreadable(oid);
  }

  /** A batch takes every blob that is asked for in one turn of the event loop. */
  private addToBatch(oid: string): Promise<void> {
    if (!this.batch) {
      const oids: string[] = [];
      const done = new Promise(setImmediate).then(() => {
        this.batch = undefined;
        return this.fetchIfMissing(oids);
      });
      this.batch = { oids, done };
    }
    this.batch.oids.push(oid);
    return this.batch.done;
  }

  private async fetchIfMissing(oids: readonly string[]): Promise<void> {
    if ((await this.lookUpSizes(oids)).length === 0) return;
    // One fetch runs at a time, so that none asks again for what an earlier one brings.
    this.fetching = this.fetching.then(async () => {
      const missing = await this.lookUpSizes([...oids, ...this.expected.splice(0)]);
      if (missing.length === 0) return;
      await downloadBlobs(this.remote, missing);
      await this.lookUpSizes(missing);
    });
    return this.fetching;
  }

  /** Records the size of each blob that the cache has, and returns the others. */
  private async lookUpSizes(oids: readonly string[]): Promise<string[]> {
    const unknown = unique(oids).filter((oid) => !this.sizes.has(oid));
    // Each miss makes git rescan its packs, so it is not asked when every answer would be one.
    if (this.remote.hasNoBlobs) return unknown;
    const lookUp = async (oid: string): Promise<void> => {
      const size = await this.sizeReader.ask(oid);
      if (size !== undefined) this.sizes.set(oid, size);
    };
    await Promise.all(unknown.map(lookUp));
    return unknown.filter((oid) => !this.sizes.has(oid));
  }
}

function unreadable(oid: string): never {
  throw new GitFailure(`the object ${oid} cannot be read`);
}
