import path from 'node:path';
import type { Config } from '../project/config/config.ts';
import type { SourceRequest } from '../project/config/request.ts';
import { parseRemote, remoteIdentity, repositoryName } from '../project/remote-url.ts';
import { slug } from '../skill/skill.ts';
import { pathFault } from '../skill/trees/safe-path.ts';
import type { Context } from '../support/context.ts';
import { removeTree, uniqueName } from '../support/disk/files.ts';
import { machineCache } from '../support/disk/machine-cache.ts';
import { SkillCentralError } from '../support/error.ts';
import { sha256 } from '../support/hash.ts';
import { explainFailure, GitFailure } from './git/errors.ts';
import { type RemoteCall, runRemoteGit } from './git/git.ts';
import { parseRefs, type Refs } from './git/output.ts';
import { asCloneWould, configOptions, makeRepository, REMOTE_NAME } from './git/repository.ts';
import { enforcePolicy } from './policy.ts';

/** A git repository somewhere, for the length of one command. */
export interface Remote {
  context: Context;
  /** As the config has it. */
  label: string;
  /** As git takes it. */
  url: string;
  name: string;
  isPath: boolean;
  /** The project that it is fetched for. */
  base: string;
  offline: boolean;
  /** Its bare repository in the machine cache. */
  folder: string;
  refs?: Promise<Refs>;
  /** Most of its files will be wanted, so the small ones may as well come with the commit. */
  isMostlyWanted?: boolean;
  /** It serves only whole histories, as a dumb HTTP server does. */
  isDumb?: boolean;
  /** What we know of a cached repository that this command made. */
  lacks?: 'all blobs' | 'large blobs' | undefined;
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

/** Spelled out where that is safe on every disk: it reads well, and the first fetch need not wait for `crypto` to load. */
function cacheName(identity: string, name: string): string {
  const spelled = `${identity.replaceAll('/', '+')}.git`;
  const isPlain = /^[a-z\d][a-z\d._/-]{0,59}$/.test(identity) && !pathFault(spelled);
  return isPlain ? spelled : `${slug(name)}-${sha256(identity).slice(0, 16)}.git`;
}

/**
 * Fetching trees first and blobs second spares an application's files, but costs a collection of skills a second
 * round trip for nothing. Before the first fetch, only the name can tell which this is.
 */
export function openToInstall(open: OpenRemote, { git, path: folder, skills, exclude }: SourceRequest): Remote {
  const remote = open(git);
  remote.isMostlyWanted = !(folder ?? skills ?? exclude) && /skills/i.test(remote.name);
  return remote;
}

/** Asks once per command. */
export function listRefs(remote: Remote): Promise<Refs> {
  remote.refs ??= explained(remote, async () => {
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
  // Not the project, since Windows looks for `git` in the working folder first.
  const cwd = path.dirname(repository);
  const onProgress = (state: string): void => context.reporter.progress(label, state);
  onProgress('connecting');
  try {
    return await runRemoteGit(context, { ...call, cwd, options, mayUseSsh: !remote.isPath, onProgress });
  } finally {
    context.reporter.progress(label);
  }
}

export async function explained<T>(remote: Remote, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof GitFailure ? explainFailure(error, remote.label) : error;
  }
}
