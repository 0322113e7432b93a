import path from 'node:path';
import type { Config } from '../project/config/config.ts';
import { parseRemote, remoteIdentity, repositoryName } from '../project/remote-url.ts';
import { slug } from '../skill/skill.ts';
import { pathFault } from '../skill/trees/safe-path.ts';
import type { Context } from '../support/context.ts';
import { removeTree, uniqueName } from '../support/disk/files.ts';
import { machineCache } from '../support/disk/machine-cache.ts';
import { SkillCentralError } from '../support/error.ts';
import { sha256 } from '../support/hash.ts';
import { explainFailure, GitFailure } from './git/errors.ts';
import { parseRefs, type Refs } from './git/output.ts';
import { type RemoteCall, runRemoteGit } from './git/remote-git.ts';
import { asCloneWould, configOptions, makeRepository, REMOTE_NAME } from './git/repository.ts';
import { enforcePolicy } from './policy.ts';

/** A git repository to fetch from, with what one command has learned about it. */
export interface Remote {
  context: Context;
  /** The address as the config has it. */
  label: string;
  /** The address to give to git. */
  url: string;
  name: string;
  isPath: boolean;
  /** The project that it is fetched for. */
  base: string;
  offline: boolean;
  /** Its bare repository in the machine cache. */
  folder: string;
  refs?: Promise<Refs>;
  /** It serves only whole histories, as a dumb HTTP server does. */
  isDumb?: boolean;
  /** This command made the cached repository, and has fetched no blob into it yet. */
  hasNoBlobs?: boolean;
}

export const SOURCES_AT_ONCE = 24;

export type OpenRemote = (git: string) => Remote;

/** Every remote is opened here, so none escapes the policy. `base` anchors relative paths. */
export function remoteOpener(
  context: Context,
  base: string,
  policies: Config['policies'],
  offline: boolean,
): OpenRemote {
  const opened = new Map<string, Remote>();
  return (git) => {
    const known = opened.get(git);
    if (known) return known;
    const { isPath } = parseRemote(git);
    const identity = remoteIdentity(git, base);
    enforcePolicy(policies, git, base);
    const name = repositoryName(git, base);
    const folder = path.join(machineCache(context, 'git-v1'), cacheName(identity, name));
    const remote = {
      context,
      label: git,
      url: isPath ? path.resolve(base, git) : git,
      name,
      isPath,
      base,
      offline,
      folder,
    };
    opened.set(git, remote);
    return remote;
  };
}

/** The folder is named after the address where every file system allows that, and otherwise after its hash. */
function cacheName(identity: string, name: string): string {
  const readable = `${identity.replaceAll('/', '+')}.git`;
  const isPlain = /^[a-z\d][a-z\d._/-]{0,59}$/.test(identity) && !pathFault(readable);
  return isPlain ? readable : `${slug(name)}-${sha256(identity).slice(0, 16)}.git`;
}

/** The remote is asked only once in a command. */
export function listRefs(remote: Remote): Promise<Refs> {
  remote.refs ??= explainingFailures(remote, async () => {
    // Git needs a repository to apply `includeIf`, and the cached one may be missing or damaged.
    const empty = `${remote.folder}.${uniqueName()}.tmp`;
    try {
      makeRepository(empty);
      const args = ['ls-remote', '--symref', REMOTE_NAME, 'HEAD', 'refs/heads/*', 'refs/tags/*'];
      return parseRefs((await talkTo(remote, empty, { args })).stdout);
    } finally {
      removeTree(empty);
    }
  });
  return remote.refs;
}

/** Runs git on `repository`, where the remote goes by `REMOTE_NAME`. */
export async function talkTo(
  remote: Remote,
  repository: string,
  { config = [], ...call }: Pick<RemoteCall, 'args' | 'input' | 'received'> & { config?: string[] },
): ReturnType<typeof runRemoteGit> {
  const { context, label } = remote;
  if (remote.offline) {
    throw new SkillCentralError(
      'OFFLINE',
      `the cache lacks what is needed from ${label}`,
      'run `skill-central install` once with a network',
    );
  }
  const options = [...asCloneWould(remote.url, remote.base, repository), ...configOptions(config)];
  // Git is not started in the project, since Windows looks for `git` in the working folder first.
  const cwd = path.dirname(repository);
  const onProgress = (state: string): void => context.reporter.progress(label, state);
  onProgress('connecting');
  try {
    return await runRemoteGit(context, { ...call, cwd, options, mayUseSsh: !remote.isPath, onProgress });
  } finally {
    context.reporter.progress(label);
  }
}

/** Runs `work`, and turns a `GitFailure` into an error for the user. */
export async function explainingFailures<T>(remote: Remote, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof GitFailure ? explainFailure(error, remote.label) : error;
  }
}
