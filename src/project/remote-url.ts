import path from 'node:path';
import { slug } from '../skill/skill.ts';
import { SkillCentralError } from '../support/error.ts';

const URL_FORM = /^([a-z][a-z0-9+.-]*):\/\/(?:([^/]*)@)?([^/]*)(.*)$/is;
const SCP_FORM = /^(?:([^/@]+)@)?([^/\\:@]{2,}):(.*)$/s;
const SCHEMES = ['https', 'http', 'ssh', 'git', 'file', 'git+ssh'];
const LONGEST = 4096;
/** Hosts' tokens have 20 characters or more, and mix digits or capitals in among their letters. */
const PERSONS_NAME =
  /^(?=[^%]{1,19}(%|$))[A-Z]?[a-z]+([A-Z][a-z]+|[._-][A-Z]?[a-z]+){0,2}[._-]?\d{0,8}(%40[a-z\d.-]+)?$/;

export interface RemoteAddress {
  user: string | undefined;
  /** Empty for a repository on this machine. */
  host: string;
  path: string;
  /** A plain path, as opposed to a URL. */
  isPath: boolean;
}

/** Takes a remote apart, and refuses one that would run a program or store a secret. */
export function parseRemote(git: string): RemoteAddress {
  const refuse = (why: string, hint = 'use an https, ssh, git or file URL, or a path'): never => {
    throw new SkillCentralError('BAD_SOURCE', `the source \`${git}\` ${why}`, hint);
  };
  refuseIfTooLong(git);
  const url = URL_FORM.exec(git);
  const scp = url ? null : SCP_FORM.exec(git);
  const scheme = url?.[1]?.toLowerCase() ?? (scp ? 'ssh' : '');
  const [user, host = '', where = git] = url?.slice(2) ?? scp?.slice(1) ?? [];
  const hasBadPort = url !== null && !host.startsWith('[') && !/^[^:]*(:\d*)?$/.test(host);
  const mayBeSecret = user !== undefined && (user.includes(':') || (!scheme.includes('ssh') && !isName(user, where)));
  // A slash in a password makes the start of it look like a port.
  if (mayBeSecret || (hasBadPort && where.includes('@')) || (url && where.includes('?'))) {
    const hint = 'leave them out: git takes credentials from its credential helper, or use an ssh URL';
    throw new SkillCentralError('BAD_SOURCE', 'a source URL holds credentials, which would end up in the config', hint);
  }
  if (/[\0-\x1f\x7f]/.test(git)) refuse('has a control character');
  if ([git, user, host, scp && where].some((part) => part?.startsWith('-'))) refuse('looks like an option to git');
  if (/^[\w+.-]*::/.test(git) || (url && !SCHEMES.includes(scheme))) refuse('uses a transport that is not allowed');
  const isLocal = scheme === '' || scheme === 'file';
  if (git === '' || hasBadPort || (!isLocal && (!/^[\w.:[\]-]+$/.test(host) || !/[^/]/.test(where))))
    refuse('names no repository');
  if (!isLocal && /(^|[/\\])(\.|%2e){1,2}([/\\]|$)/i.test(where)) refuse('has `.` or `..` in its path');
  return { user, host: isLocal ? '' : host.toLowerCase(), path: where, isPath: scheme === '' };
}

/** Longer text is no address, and would keep the patterns busy. */
export function refuseIfTooLong(source: string): void {
  if (source.length > LONGEST)
    throw new SkillCentralError('BAD_SOURCE', `a source is longer than ${LONGEST} characters`, 'check what you pasted');
}

/** A token can stand where a user name does. A name that the path repeats, as Azure's does, gives nothing away. */
function isName(user: string, where: string): boolean {
  return PERSONS_NAME.test(user) || (user !== '' && where.toLowerCase().split('/').includes(user.toLowerCase()));
}

/** The same for every spelling of one repository, such as `github.com/acme/skills`. `base` anchors a path. */
export function remoteIdentity(git: string, base: string): string {
  const { host, path: where, isPath } = parseRemote(git);
  if (host === '')
    return (isPath ? path.resolve(base, where) : path.posix.normalize(where))
      .replaceAll('\\', '/')
      .replace(/(?<=.)\/(\.git)?$/, '');
  const repository = where
    .split('/')
    .filter(Boolean)
    .join('/')
    .replace(/\.git$/, '');
  return `${host}/${host === 'github.com' ? repository.toLowerCase() : repository}`;
}

/** It names a skill at the root of the repository. */
export function repositoryName(git: string, base: string): string {
  return path.posix.basename(remoteIdentity(git, base), '.git');
}

/** `owner-repo`, or the folder's name for a local repository. */
export function defaultSourceName(git: string, base: string): string {
  const parts = remoteIdentity(git, base)
    .replace(/\.git$/, '')
    .split('/')
    .slice(1)
    .filter((part) => part !== '_git');
  return (
    slug(
      parts
        .slice(parseRemote(git).host === '' ? -1 : -2)
        .join('-')
        .slice(-70),
    ) || 'source'
  );
}
