import { type FileTree, listedTree, parentOf } from '../skill/file-tree.ts';
import type { BlobReader } from './blob-reader.ts';
import { fetchCommit, type Pin } from './fetch-commit.ts';
import { runLocalGit } from './git.ts';
import { isUnexplained } from './git-errors.ts';
import { parseTree } from './git-output.ts';
import { explained, type Remote } from './remote.ts';
import { openReader } from './spare-reader.ts';

/** A commit's files as git stores them. No checkout is made, so no attribute or setting can change a byte. */
export interface CommitTree extends FileTree {
  /** Says that the files at or below these paths will be read, so that one fetch can bring them all. */
  expect: (paths: readonly string[]) => void;
}

/** Lends out a commit's tree. If the cache proves damaged, it is rebuilt and `work` runs again. */
export function withCommit<T>(
  remote: Remote,
  pin: Pin,
  source: string,
  work: (tree: CommitTree) => Promise<T>,
): Promise<T> {
  const attempt = async (mode: 'add' | 'rebuild'): Promise<T> => {
    await fetchCommit(remote, pin, source, mode);
    const listing = runLocalGit(remote.context, [
      `--git-dir=${remote.folder}`,
      'ls-tree',
      '-rz',
      '--full-tree',
      pin.commit,
    ]);
    const blobs = openReader(remote);
    try {
      return await work(commitTree(await listing, blobs));
    } finally {
      await blobs.close();
    }
  };
  return explained(remote, () =>
    attempt('add').catch((error: unknown) => (isUnexplained(error) ? attempt('rebuild') : Promise.reject(error))),
  );
}

function commitTree(listing: string, blobs: BlobReader): CommitTree {
  const files = parseTree(listing);
  return {
    ...listedTree(files, async ({ oid, executable }, admit) => ({ bytes: await blobs.read(oid, admit), executable })),
    expect(paths) {
      const wanted = new Set(paths);
      const isWanted = (path: string): boolean => wanted.has(path) || (path !== '' && isWanted(parentOf(path)));
      blobs.expect(files.filter(({ path, kind }) => kind !== 'submodule' && isWanted(path)).map(({ oid }) => oid));
    },
  };
}
