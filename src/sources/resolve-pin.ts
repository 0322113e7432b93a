import type { SourceRequest } from '../project/config/request.ts';
import type { LockedSource } from '../project/lock/lock.ts';
import { remoteIdentity } from '../project/remote-url.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';
import { didYouMean, listOf } from '../support/text/wording.ts';
import { isCached } from './git/cache.ts';
import { fetchDefaultBranch, findReachableCommit, type Pin } from './git/fetch-commit.ts';
import type { Refs } from './git/output.ts';
import { listRefs, type Remote } from './remote.ts';
import { isRange, newestRelease, releasesAmong } from './versions.ts';

/** The commit that a request means today. */
export async function resolvePin(remote: Remote, request: SourceRequest): Promise<Pin> {
  if (request.version !== undefined)
    return pinOfRange(remote, await listRefs(remote), request.version, request.tagPrefix);
  if (request.ref !== undefined)
    return (await findRef(remote, request.ref)) ?? unknownRef(remote, await listRefs(remote), request.ref);
  const head = remote.refs || isCached(remote) ? (await listRefs(remote)).head : undefined;
  return { commit: head ?? (await fetchDefaultBranch(remote)) };
}

/** The pin in the lock, if the request still means it. `base` anchors paths. */
export function keptPin(previous: LockedSource | undefined, request: SourceRequest, base: string): Pin | undefined {
  const isSameRepository = previous && remoteIdentity(previous.request.git, base) === remoteIdentity(request.git, base);
  return isSameRepository && pinStillFits(previous, request)
    ? { commit: previous.commit, tag: previous.tag }
    : undefined;
}

/** Whether a pin still satisfies a request. Editing a selection or widening a range must not move the pin. */
export function pinStillFits(locked: LockedSource, request: SourceRequest): boolean {
  const { version, ref, tagPrefix } = request;
  if (version !== undefined)
    return locked.tag !== undefined && newestRelease([locked.tag], version, tagPrefix) !== undefined;
  if (ref === undefined) return locked.request.ref === undefined && locked.request.version === undefined;
  return ref === locked.request.ref || ref === locked.tag || ref === locked.commit;
}

/** Takes `ref` for a tag, then for a branch, as git does, and last for a commit that one of them reaches. */
export async function findRef(remote: Remote, ref: string): Promise<Pin | undefined> {
  const { tags, branches, head } = await listRefs(remote);
  const tag = ref.replace(/^refs\/tags\//, '');
  const tagged = tags.get(tag);
  if (tagged) return { commit: tagged, tag };
  const tip = ref === 'HEAD' ? head : branches.get(ref.replace(/^refs\/heads\//, ''));
  if (tip) return { commit: tip };
  if (!looksLikeCommit(ref)) return undefined;
  const typed = ref.toLowerCase();
  const commit =
    [...branches.values(), ...tags.values()].find((known) => known.startsWith(typed)) ??
    (await findReachableCommit(remote, typed));
  return commit ? { commit } : undefined;
}

export function looksLikeCommit(ref: string): boolean {
  return /^[0-9a-f]{7,64}$/i.test(ref);
}

export function unknownRef(remote: Remote, { branches, tags, defaultBranch }: Refs, ref: string): never {
  const newest = releasesAmong(tags.keys(), undefined)
    .slice(0, 3)
    .map(({ tag }) => tag);
  const names = [...new Set([defaultBranch ?? [], newest, ...branches.keys(), ...tags.keys()].flat())];
  const what = looksLikeCommit(ref) ? 'no branch or tag that reaches a commit' : 'no branch or tag';
  const hint = didYouMean(ref, names, names.length > 0 ? `it has ${listOf(names)}` : 'it has no branches or tags');
  throw new SkillCentralError('UNKNOWN_REF', `${remote.label} has ${what} \`${ref}\``, hint);
}

function pinOfRange(remote: Remote, { tags }: Refs, range: string, prefix: string | undefined): Pin {
  if (!isRange(range)) {
    throw new SkillCentralError(
      'BAD_CONFIG',
      `\`version: ${range}\` is not a semver range`,
      'write one such as `^4.0.0`, or use `ref`',
    );
  }
  const release = newestRelease(tags.keys(), range, prefix);
  if (release) return { tag: release.tag, commit: tags.get(release.tag) as string };
  const newestFirst = new Set([...releasesAmong(tags.keys(), prefix).map(({ tag }) => tag), ...tags.keys()]);
  const [has, hint] =
    tags.size > 0
      ? [
          `its tags are ${listOf([...newestFirst], 15)}`,
          'pick a range that one of them meets, or give `--tag-prefix` (`tagPrefix` in the config)',
        ]
      : ['it has no tags', 'leave the range out to follow the default branch'];
  throw new SkillCentralError(
    'NO_MATCHING_TAG',
    withDetails(`no tag of ${remote.label} meets \`${range}\``, [has]),
    hint,
  );
}
