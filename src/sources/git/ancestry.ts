import { hasCode } from '../../support/error.ts';
import type { Remote } from '../remote.ts';
import { findReachableCommit } from './fetch-commit.ts';
import { runGitForBytes } from './git.ts';

/** Whether `commit` came after `earlier` in the remote's history. If the remote cannot be asked, the answer is no. */
export async function descendsFrom(remote: Remote, commit: string, earlier: string): Promise<boolean> {
  try {
    // The cache holds single commits, and this fetches the history between them.
    if (!(await findReachableCommit(remote, commit))) return false;
  } catch (error) {
    if (hasCode(error, 'OFFLINE', 'UNREACHABLE', 'AUTH_FAILED')) return false;
    throw error;
  }
  const args = [`--git-dir=${remote.folder}`, 'merge-base', '--is-ancestor', earlier, commit];
  return (await runGitForBytes(remote.context, args)).status === 0;
}
