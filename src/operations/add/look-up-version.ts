import { discoverRemote } from '../../install/resolve/discover-source.ts';
import { matchRequest } from '../../install/resolve/match-request.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { isId } from '../../skill/skill.ts';
import { toTreePath } from '../../skill/trees/file-tree.ts';
import { listRefs, type Remote } from '../../sources/remote.ts';
import { findRef, looksLikeCommit, unknownRef } from '../../sources/resolve-pin.ts';
import { isRange, newestRelease } from '../../sources/versions.ts';
import type { ShownRef } from '../../sources/web-url.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';

/** The ref and path that a browser showed. A branch name may hold slashes, so the longest ref that exists wins. */
export async function applyShown(
  remote: Remote,
  request: SourceRequest,
  { name, mayHavePath }: ShownRef,
): Promise<SourceRequest> {
  const refs = await listRefs(remote);
  const [namespace = '', kind] = /^refs\/(heads|tags)\//.exec(name) ?? [];
  const isRef = (ref: string): boolean =>
    (kind !== 'heads' && refs.tags.has(ref)) || (kind !== 'tags' && refs.branches.has(ref)) || ref === 'HEAD';
  const parts = name.slice(namespace.length).split('/');
  const length = mayHavePath
    ? parts.findLastIndex((_, last) => isRef(parts.slice(0, last + 1).join('/'))) + 1 || 1
    : parts.length;
  const ref = parts.slice(0, length).join('/');
  if (!isRef(ref) && !looksLikeCommit(ref)) unknownRef(remote, refs, ref);
  const path = request.path ?? (toTreePath(parts.slice(length).join('/')) || undefined);
  if (ref === 'HEAD' || (ref === refs.defaultBranch && kind !== 'tags')) return { ...request, path };
  // A bare name means the tag, if there is one.
  return { ...request, path, ref: kind === 'heads' && refs.tags.has(ref) ? namespace + ref : ref };
}

/** Other tools differ on what `@x` means, so it is looked up as a range, a ref and a skill. */
export async function applyAt(remote: Remote, request: SourceRequest, at: string): Promise<SourceRequest> {
  const refs = await listRefs(remote);
  const asRange = { ...request, version: at === 'latest' ? '*' : at };
  const fits: [meaning: string, request: SourceRequest][] = [];
  if (request.ref === undefined) {
    const release = isRange(asRange.version)
      ? newestRelease(refs.tags.keys(), asRange.version, request.tagPrefix)
      : undefined;
    const ref = await findRef(remote, at);
    if (release) fits.push([`the range ${asRange.version}: write \`@^${release.version}\``, asRange]);
    if (ref && ref.commit !== refs.tags.get(release?.tag ?? ''))
      fits.push([`a ref: write \`#${at}\``, { ...request, ref: at }]);
  }
  const asSkill = { ...request, skills: [at] };
  const mayBeSkill = isId(at) || (fits.length === 0 && !isRange(asRange.version));
  if (mayBeSkill && (request.ref !== undefined || refs.head)) {
    const { picked } = matchRequest(await discoverRemote(remote, asSkill));
    if (picked.length > 0) fits.push([`a skill: write \`--skill ${at}\``, asSkill]);
  }
  if (fits.length > 1) {
    const message = withDetails(
      `\`@${at}\` has more than one meaning in ${remote.label}`,
      fits.map(([meaning]) => meaning),
    );
    throw new SkillCentralError('AMBIGUOUS', message, 'say which one you mean');
  }
  if (fits[0]) return fits[0][1];
  // These two match nothing, and are returned so that a later stage fails with a more exact message.
  if (request.ref !== undefined) return asSkill;
  if (isRange(asRange.version)) return asRange;
  throw new SkillCentralError(
    'UNKNOWN_REF',
    `${remote.label} has no version, branch, tag or skill \`${at}\``,
    'see its skills with `add --list`, and its refs with `git ls-remote`',
  );
}
