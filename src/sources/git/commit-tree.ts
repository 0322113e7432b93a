import { type FileTree, listedTree, parentOf } from '../../skill/trees/file-tree.ts';
import { unique } from '../../support/collections.ts';
import { takingTurns } from '../../support/turns.ts';
import { explainingFailures, type Remote } from '../remote.ts';
import { BlobReader } from './blob-reader.ts';
import { GitFailure, isUnexplained } from './errors.ts';
import { fetchCommit, type Pin } from './fetch-commit.ts';
import { runLocalGit } from './git.ts';
import { type GitFile, parseTree } from './output.ts';

/** A commit's files as git stores them. No checkout is made, so no attribute or setting can change a byte. */
export interface CommitTree extends FileTree {
  /** Says that the files at or below these paths will be read, so that one fetch can bring them all. */
  expect: (paths: readonly string[]) => void;
}

/** A commit that is being read holds nine open files, of which a process may have as few as 256. */
const inTurn = takingTurns(12);

/** Runs `work` on a commit's tree. If the cache proves damaged, it is rebuilt and `work` runs again. */
export function withCommit<T>(
  remote: Remote,
  pin: Pin,
  source: string,
  work: (tree: CommitTree) => Promise<T>,
): Promise<T> {
  const attempt = async (mode: 'add' | 'rebuild'): Promise<T> => {
    await fetchCommit(remote, pin, source, mode);
    return inTurn(() => readCommit(remote, pin.commit, work));
  };
  return explainingFailures(remote, () =>
    attempt('add').catch((error: unknown) => (isUnexplained(error) ? attempt('rebuild') : Promise.reject(error))),
  );
}

async function readCommit<T>(remote: Remote, commit: string, work: (tree: CommitTree) => Promise<T>): Promise<T> {
  const blobs = new BlobReader(remote);
  let failure: GitFailure | undefined;
  try {
    const args = [`--git-dir=${remote.folder}`, 'ls-tree', '-rtz', '--full-tree', commit];
    const { files, folderIds } = parseTree(await runLocalGit(remote.context, args));
    // `ls-tree` notices damage only in the commit and its root folder, so the other folders are checked here.
    await Promise.all(unique(folderIds).map((oid) => blobs.readObject(oid)));
    const tree = commitTree(files, blobs, (error) => (failure ??= error));
    // `work` may blame a failed read on one skill and carry on, so the failure is thrown again here.
    return await work(tree).finally(() => failure && Promise.reject(failure));
  } finally {
    await blobs.close();
  }
}

function commitTree(files: readonly GitFile[], blobs: BlobReader, onFailure: (error: GitFailure) => void): CommitTree {
  return {
    ...listedTree(files, async ({ oid, executable }, admit) => {
      try {
        return { bytes: await blobs.read(oid, admit), executable };
      } catch (error) {
        if (error instanceof GitFailure) onFailure(error);
        throw error;
      }
    }),
    expect(paths) {
      const wanted = new Set(paths);
      const isWanted = (path: string): boolean => wanted.has(path) || (path !== '' && isWanted(parentOf(path)));
      blobs.expect(files.filter(({ path, kind }) => kind !== 'submodule' && isWanted(path)).map(({ oid }) => oid));
    },
  };
}
