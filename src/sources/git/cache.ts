/**
 * One bare repository per remote, shared by all projects.
 *
 *     <name>.git/refs/pins/<commit>    the commit and its trees are here; blobs come as they are needed
 *     <name>.git.lock                  held while fetching; readers take no lock
 *     <name>.git.new                   a repository being made again, which replaces the old once it works
 *     <name>.git.<random>.tmp          an empty repository, while the remote is asked for its refs
 *
 * A repository with no `refs/pins` is unfinished, and counts as missing.
 *
 * The remote is named on each command line and never configured, so reading cannot set off git's own
 * blob-by-blob fetching.
 */
import fs from 'node:fs';
import path from 'node:path';
import { listIfThere, lstatIfThere, removeTree, unlessMissing } from '../../support/disk/files.ts';
import { withProcessLock } from '../../support/disk/process-lock.ts';
import { rename, writeAtomically } from '../../support/disk/replace.ts';
import { type Remote, talkTo } from '../remote.ts';
import { isUnexplained } from './errors.ts';
import { makeRepository, REMOTE_NAME } from './repository.ts';

interface Transfer {
  input?: string;
  depth?: number;
}

export type Fetch = (wants: string[], transfer?: Transfer) => Promise<void>;

/** Fetches into the repository at `folder`, and returns the commit to pin, if it is found. */
export type Download<T extends string | undefined> = (fetch: Fetch, folder: string) => Promise<T>;

const NO_BLOBS = '--filter=blob:none';
const NO_FILTER = '--no-filter';
const PARTIAL_CONFIG = [`remote.${REMOTE_NAME}.promisor=true`, `remote.${REMOTE_NAME}.partialclonefilter=blob:none`];
const FETCH_CONFIG = [
  // The server must not assume that we have the blobs of the commits that we have.
  'fetch.negotiationAlgorithm=noop',
  'fetch.unpackLimit=1',
  'fetch.writeCommitGraph=false',
  // Nothing needs flushing, since a cache that a power cut damages is rebuilt.
  'core.fsync=none',
  'maintenance.auto=false',
  'gc.auto=0',
];

export function isCached(remote: Remote, commit?: string): boolean {
  return fs.existsSync(path.join(remote.folder, 'refs', 'pins', commit ?? ''));
}

/** The commits of a remote that this machine has fetched, the latest first. */
export function cachedCommits(remote: Remote): string[] {
  const folder = path.join(remote.folder, 'refs', 'pins');
  const fetchedAt = (commit: string): number => lstatIfThere(path.join(folder, commit))?.mtimeMs ?? 0;
  const commits = listIfThere(folder).filter((name) => /^[0-9a-f]+$/.test(name));
  return commits.sort((a, b) => fetchedAt(b) - fetchedAt(a));
}

/** Runs a download under the lock, in a new repository if the cached one is missing or may be damaged. */
export function download<T extends string | undefined>(
  remote: Remote,
  work: Download<T>,
  mode: 'add' | 'rebuild' = 'add',
): Promise<T> {
  return withProcessLock(`${remote.folder}.lock`, remote.context, async () => {
    if (mode === 'add' && isCached(remote)) {
      try {
        // Damage can hide a commit, so only a new repository shows that the remote lacks it.
        const commit = await downloadInPlace(remote, work);
        if (commit) return commit;
      } catch (error) {
        if (!isUnexplained(error)) throw error;
      }
    }
    // A rebuild takes every blob, in case the server will not hand out single ones.
    return downloadAnew(remote, work, mode === 'add', 'sha1');
  });
}

/** Fetches these blobs in one request. Its progress is shown as the bytes that have arrived. */
export function downloadBlobs(remote: Remote, oids: readonly string[]): Promise<void> {
  return withProcessLock(`${remote.folder}.lock`, remote.context, () => {
    const fetch = fetcher(remote, remote.folder, true);
    return fetch(['--quiet', '--no-write-fetch-head', '--stdin'], { input: `${oids.join('\n')}\n` });
  });
}

/** Counts the bytes that arrive from now on. */
function growthOf(repository: string): () => number {
  const before = packedBytes(repository);
  return () => packedBytes(repository) - before;
}

function packedBytes(repository: string): number {
  const folder = path.join(repository, 'objects', 'pack');
  return listIfThere(folder).reduce((sum, name) => sum + (lstatIfThere(path.join(folder, name))?.size ?? 0), 0);
}

async function downloadInPlace<T extends string | undefined>(remote: Remote, work: Download<T>): Promise<T> {
  // No other fetch runs while we hold our lock, so a killed one left this file.
  unlessMissing(() => fs.unlinkSync(path.join(remote.folder, 'shallow.lock')));
  remote.hasNoBlobs = false;
  return pin(remote.folder, await work(fetcher(remote, remote.folder, true), remote.folder));
}

async function downloadAnew<T extends string | undefined>(
  remote: Remote,
  work: Download<T>,
  filtered: boolean,
  hash: string,
): Promise<T> {
  const folder = isCached(remote) ? `${remote.folder}.new` : remote.folder;
  if (fs.existsSync(folder)) removeTree(folder);
  makeRepository(folder, hash);
  remote.hasNoBlobs = filtered;
  const discard = (): void => {
    removeTree(folder);
    remote.hasNoBlobs = false;
  };
  try {
    const commit = pin(folder, await work(fetcher(remote, folder, filtered), folder));
    if (!commit) discard();
    else if (folder !== remote.folder) {
      removeTree(remote.folder);
      rename(folder, remote.folder);
    }
    return commit;
  } catch (error) {
    discard();
    if (hash === 'sha1' && /mismatched algorithms/.test(String(error)))
      return downloadAnew(remote, work, filtered, 'sha256');
    throw error;
  }
}

/** Without a ref of its own, a moved tag and a `git gc` would lose the commit. */
function pin<T extends string | undefined>(folder: string, commit: T): T {
  if (commit)
    writeAtomically(path.join(folder, 'refs', 'pins', commit), `${commit}\n`, { flush: false, scratch: folder });
  return commit;
}

/** A filtered fetch leaves out the blobs. If the server refuses a filter or a depth, it is asked again without. */
function fetcher(remote: Remote, folder: string, filtered: boolean): Fetch {
  const fetchWith = async (filter: string | undefined, wants: string[], transfer: Transfer): Promise<void> => {
    const { isDumb } = remote;
    const { input, depth } = transfer;
    const limits = [...(filter ? [filter] : []), ...(depth && !isDumb ? [`--depth=${depth}`] : [])];
    try {
      const { stderr } = await talkTo(remote, folder, {
        args: ['fetch', '--progress', '--no-tags', '--recurse-submodules=no', ...limits, REMOTE_NAME, ...wants],
        config: [...FETCH_CONFIG, ...(filter ? PARTIAL_CONFIG : [])],
        input,
        received: isDumb || wants.includes('--quiet') ? growthOf(folder) : undefined,
      });
      if (input || filter !== NO_BLOBS || stderr.includes('filtering not recognized')) remote.hasNoBlobs = false;
    } catch (error) {
      if (!isDumb && /does not support shallow/.test(String(error))) {
        remote.isDumb = true;
        return fetchWith(undefined, wants, transfer);
      }
      if (filter !== NO_BLOBS || !/filter '.*' not supported/.test(String(error))) throw error;
      return fetchWith(NO_FILTER, wants, transfer);
    }
  };
  return (wants, transfer = {}) => fetchWith(filtered && !remote.isDumb ? NO_BLOBS : undefined, wants, transfer);
}
