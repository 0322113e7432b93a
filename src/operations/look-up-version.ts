import { select } from '../install/select.ts';
import { surveySource } from '../install/survey.ts';
import type { SourceRequest } from '../project/request.ts';
import { toTreePath } from '../skill/file-tree.ts';
import { isId } from '../skill/skill.ts';
import { listRefs, type Remote } from '../sources/remote.ts';
import { findRef, looksLikeCommit, resolvePin, unknownRef } from '../sources/resolve-pin.ts';
import { isRange, newestRelease } from '../sources/versions.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';

/** A branch name may hold slashes, so the longest ref that exists wins. */
export async function splitRefAndPath(
  remote: Remote,
  refAndPath: string,
): Promise<Pick<SourceRequest, 'ref' | 'path'>> {
  const refs = await listRefs(remote);
  const parts = refAndPath.split('/');
  const isRef = (name: string): boolean => refs.branches.has(name) || refs.tags.has(name) || name === 'HEAD';
  const length = parts.findLastIndex((_, last) => isRef(parts.slice(0, last + 1).join('/'))) + 1 || 1;
  const ref = parts.slice(0, length).join('/');
  if (!isRef(ref) && !looksLikeCommit(ref)) unknownRef(remote, refs, ref);
  return {
    ref: ref === refs.defaultBranch || ref === 'HEAD' ? undefined : ref,
    path: toTreePath(parts.slice(length).join('/')) || undefined,
  };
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
    const survey = await surveySource(remote, asSkill, await resolvePin(remote, request));
    if (select(survey, asSkill).picked.length > 0) fits.push([`a skill: write \`--skill ${at}\``, asSkill]);
  }
  if (fits.length > 1) {
    const message = withDetails(
      `\`@${at}\` has more than one meaning in ${remote.label}`,
      fits.map(([meaning]) => meaning),
    );
    throw new SkillCentralError('AMBIGUOUS', message, 'say which one you mean');
  }
  if (fits[0]) return fits[0][1];
  // Resolving these fails with the message that suits them.
  if (request.ref !== undefined) return asSkill;
  if (isRange(asRange.version)) return asRange;
  throw new SkillCentralError(
    'UNKNOWN_REF',
    `${remote.label} has no version, branch, tag or skill \`${at}\``,
    'see its skills with `add --list`, and its refs with `git ls-remote`',
  );
}
