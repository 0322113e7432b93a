import { discoverRemote } from '../../install/resolve/discover-source.ts';
import type { Transaction } from '../../install/transaction.ts';
import type { Config } from '../../project/config/config.ts';
import { describeVersion, normalizeRequest, type SourceRequest } from '../../project/config/request.ts';
import { defaultSourceName, remoteIdentity } from '../../project/remote-url.ts';
import { slug } from '../../skill/skill.ts';
import { pathFault } from '../../skill/trees/safe-path.ts';
import { listRefs } from '../../sources/remote.ts';
import { keptPin, pinStillFits, resolvePin } from '../../sources/resolve-pin.ts';
import { own } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import type { WantedSource } from './read-specifier.ts';
import { widenRequest } from './widen-request.ts';

/** The config entry for a wanted source: a new one, or a known one with its selection widened. */
export async function proposeSource(
  transaction: Transaction,
  sources: Config['sources'],
  wanted: WantedSource,
  as: string | undefined,
): Promise<[string, SourceRequest]> {
  const { root } = transaction.project;
  const request = normalizeRequest(wanted.request);
  const known = sourcesFrom(request.git, sources, root).filter(([name]) => as === undefined || name === as);
  for (const [name, existing] of known) {
    if (!(await isSameVersion(transaction, name, existing, request))) continue;
    // The pin satisfies both requests, so the newer one decides how `update` may move it.
    const followsTags = (request.version ?? existing.version) !== undefined;
    const { version, ref } = followsTags && (request.version ?? request.ref) !== undefined ? request : existing;
    return [name, normalizeRequest({ ...(await widen(transaction, name, existing, request)), version, ref })];
  }
  if (known[0]) {
    const [name, existing] = known[0];
    const message = `\`${name}\` is a source already, at ${describeVersion(existing)}, and one source has one commit`;
    throw new SkillCentralError(
      'VERSION_CLASH',
      message,
      `add ${describeVersion(request)} as a second source with \`--as <name>\`, or change the version in the config`,
    );
  }
  const taken = new Set(Object.keys(sources).map((name) => name.toLowerCase()));
  if (as !== undefined && taken.has(as.toLowerCase())) {
    throw new SkillCentralError('EXISTS', `the source \`${as}\` is another repository`, 'choose another name');
  }
  const base = as ?? (wanted.name ? slug(wanted.name) : defaultSourceName(request.git, root));
  let name = base;
  for (let suffix = 2; taken.has(name.toLowerCase()) || pathFault(name); suffix++) name = `${base}-${suffix}`;
  return [name, request];
}

/** The sources that have this repository, however they spell it. */
export function sourcesFrom(git: string, sources: Config['sources'], root: string): [string, SourceRequest][] {
  return Object.entries(sources).filter(([, other]) => remoteIdentity(other.git, root) === remoteIdentity(git, root));
}

async function isSameVersion(
  transaction: Transaction,
  name: string,
  existing: SourceRequest,
  request: SourceRequest,
): Promise<boolean> {
  if (request.version === undefined && request.ref === undefined) return true;
  if (request.version === existing.version && request.ref === existing.ref) return true;
  const locked = own(transaction.lock.ours.sources, name);
  if (locked && pinStillFits(locked, { ...request, tagPrefix: existing.tagPrefix })) return true;
  if (request.ref === undefined || existing.ref !== undefined || existing.version !== undefined) return false;
  return (await listRefs((await transaction.remotes())(request.git))).defaultBranch === request.ref;
}

async function widen(
  transaction: Transaction,
  name: string,
  existing: SourceRequest,
  request: SourceRequest,
): Promise<SourceRequest> {
  const remote = (await transaction.remotes())(existing.git);
  const locked = own(transaction.lock.ours.sources, name);
  const pin = keptPin(locked, existing, transaction.project.root) ?? (await resolvePin(remote, existing));
  return widenRequest(await discoverRemote(remote, existing, pin), await discoverRemote(remote, request, pin), locked);
}
