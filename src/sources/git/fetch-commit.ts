import fs from 'node:fs';
import path from 'node:path';
import { SkillCentralError } from '../../support/error.ts';
import { explainingFailures, type Remote } from '../remote.ts';
import { download, type Fetch, isCached } from './cache.ts';
import { isUnexplained } from './errors.ts';
import { runLocalGit } from './git.ts';

export interface Pin {
  commit: string;
  tag?: string | undefined;
}

const ALL_HISTORY = 2 ** 31 - 1;

/** Fetches the tip of the default branch without asking first what it is, which saves a round trip. */
export function fetchDefaultBranch(remote: Remote): Promise<string> {
  return explainingFailures(remote, () =>
    download(remote, async (fetch, folder) => {
      await fetch(['HEAD'], { depth: 1 });
      return fs.readFileSync(path.join(folder, 'FETCH_HEAD'), 'latin1').split('\t', 1)[0] as string;
    }),
  );
}

/** Asks for the commit by id, which only protocol 2 allows. Failing that, it fetches the pin's ref, and then all history. */
export async function fetchCommit(
  remote: Remote,
  { commit, tag }: Pin,
  source: string,
  mode: 'add' | 'rebuild',
): Promise<void> {
  if (mode === 'add' && isCached(remote, commit)) return;
  const work = async (fetch: Fetch, folder: string): Promise<string | undefined> => {
    if (await succeeds(fetch([commit], { depth: 1 }))) return commit;
    await succeeds(fetch([tag ? `refs/tags/${tag}` : 'HEAD'], { depth: 1 }));
    if (await commitIn(remote, folder, commit)) return commit;
    await fetchHistory(fetch);
    return (await commitIn(remote, folder, commit)) && commit;
  };
  if (await download(remote, work, mode)) return;
  const hint = `its history was rewritten; restore the commit there, or move on with \`skill-central update ${source}\``;
  throw new SkillCentralError(
    'COMMIT_GONE',
    `\`${source}\` is locked to commit ${commit}, which ${remote.label} no longer has`,
    hint,
  );
}

/** The full id of a commit, if a branch or tag reaches it. A server also hands out other commits, such as a fork's. */
export function findReachableCommit(remote: Remote, typed: string): Promise<string | undefined> {
  return explainingFailures(remote, () =>
    download(remote, async (fetch, folder) => {
      await fetchHistory(fetch);
      const commit = await commitIn(remote, folder, typed);
      const args = [`--git-dir=${folder}`, 'for-each-ref', '--count=1', `--contains=${commit}`, 'refs/upstream'];
      return commit && (await runLocalGit(remote.context, args)) ? commit : undefined;
    }),
  );
}

function fetchHistory(fetch: Fetch): Promise<void> {
  const refs = ['heads', 'tags'].map((kind) => `+refs/${kind}/*:refs/upstream/${kind}/*`);
  return fetch(['--prune', ...refs], { depth: ALL_HISTORY });
}

async function commitIn({ context }: Remote, folder: string, name: string): Promise<string | undefined> {
  const asked = runLocalGit(context, [`--git-dir=${folder}`, 'rev-parse', '--quiet', '--verify', `${name}^{commit}`]);
  return (await succeeds(asked)) ? (await asked).trim() : undefined;
}

async function succeeds(attempt: Promise<unknown>): Promise<boolean> {
  try {
    await attempt;
    return true;
  } catch (error) {
    if (isUnexplained(error)) return false;
    throw error;
  }
}
