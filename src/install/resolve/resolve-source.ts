import { maySelectMore } from '../../project/config/edit-request.ts';
import { requestedLayer, type SourceRequest } from '../../project/config/request.ts';
import type { Inference } from '../../project/layers/infer-layer.ts';
import type { LayerConfig } from '../../project/layers/layers.ts';
import { type LockEntry, type LockedSource, toLockPath } from '../../project/lock/lock.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { assertSafePaths } from '../../skill/trees/safe-path.ts';
import { withCommit } from '../../sources/git/commit-tree.ts';
import type { Pin } from '../../sources/git/fetch-commit.ts';
import { own } from '../../support/collections.ts';
import type { Finding } from '../../support/finding.ts';
import { readLocked, type Upstream, verified } from '../fetch/upstream.ts';
import type { Transaction } from '../transaction.ts';
import { assignLayers } from './assign-layers.ts';
import { chooseSkills } from './choose-skills.ts';
import { followIds } from './follow-ids.ts';
import { gather, type Member } from './gather.ts';
import { surveyTree } from './survey.ts';

export interface Resolution {
  name: string;
  request: SourceRequest;
  pin: Pin;
  layers: readonly LayerConfig[];
  previous: LockedSource | undefined;
  /** The pin was kept, so every locked skill must still have its locked bytes. */
  verify: boolean;
}

export interface ResolvedSkill {
  find: DiscoveredSkill;
  upstream: Upstream;
  /** Its id in the old lock. */
  was: string | undefined;
  /** It is new, and nobody asked for it in particular. */
  isUnasked: boolean;
}

/** A source locked afresh, with the files in hand. */
export interface ResolvedSource {
  locked: LockedSource;
  skills: Map<string, ResolvedSkill>;
  findings: Finding[];
  readOld(ids: string[]): Promise<ReadonlyMap<string, Upstream>>;
}

/** Request and pin to lock entry: discover, select, read, infer and scan. */
export async function resolveSource(transaction: Transaction, resolution: Resolution): Promise<ResolvedSource> {
  const { name, request, pin, previous } = resolution;
  const remote = (await transaction.remotes())(request.git);
  // The old commit only adds detail, so it may be gone.
  const readOld = async (ids: string[]): Promise<ReadonlyMap<string, Upstream>> => {
    const skills = Object.entries(previous?.skills ?? {}).filter(([id]) => ids.includes(id));
    return previous && skills.length > 0
      ? readLocked(transaction, name, previous, skills).catch(() => new Map())
      : new Map();
  };
  const { survey, heirs, selection, members, findings } = await withCommit(remote, pin, name, async (tree) => {
    const takesAll = !request.skills && !request.exclude;
    const found = await surveyTree(tree, remote.name, request, takesAll ? tree.expect : undefined);
    const followed = await followIds(found, previous, request, readOld);
    const chosen = chooseSkills(followed, resolution);
    return {
      ...followed,
      ...chosen,
      members: await gather(followed.survey, chosen.selection.picked, chosen.selection.isExcluded),
    };
  });

  const oldOf = ({ path }: DiscoveredSkill): LockEntry | undefined => own(previous?.skills, heirs.get(path) ?? '');
  const layers = assignLayers(members, { ...resolution, survey }, (find) =>
    fixedLayer(oldOf(find), heirs.get(find.path), resolution),
  );
  const draft: ResolvedSource = {
    locked: { ...previous, request, tag: pin.tag, commit: pin.commit, skills: {} },
    skills: new Map(),
    findings,
    readOld,
  };
  for (const member of members) {
    const { find, upstream } = member;
    const [was, old] = [heirs.get(find.path), oldOf(find)];
    const as = own(request.overrides, find.id)?.as;
    assertSafePaths([as ?? find.id], find.entry);
    if (resolution.verify && previous && was) verified(upstream, name, was, previous);
    const isUnasked =
      !old && !selection.named.has(find.path) && previous !== undefined && !maySelectMore(request, previous.request);
    draft.skills.set(find.id, { find, upstream, was, isUnasked });
    draft.locked.skills[find.id] = {
      ...lockEntry(member, members, layers.get(find.id) as Inference, old),
      as,
    };
  }
  return draft;
}

function lockEntry(
  { find, upstream, isLinkedIn }: Member,
  members: readonly Member[],
  { layer, from }: Inference,
  old: LockEntry | undefined,
): LockEntry {
  return {
    ...old,
    path: toLockPath(find.path),
    layer,
    integrity: upstream.integrity,
    inferredFrom: from,
    via: isLinkedIn
      ? members
          .filter(({ links }) => links.includes(find.id))
          .map((other) => other.find.id)
          .sort()
      : undefined,
    omit: find.omit,
    accepted: old?.integrity === upstream.integrity ? old.accepted : undefined,
  };
}

/** An inferred layer is fixed for as long as it exists. */
function fixedLayer(
  old: LockEntry | undefined,
  was: string | undefined,
  { previous, layers }: Resolution,
): Inference | undefined {
  if (!old || !previous || !was || requestedLayer(previous.request, was) !== undefined) return undefined;
  return layers.some(({ name }) => name === old.layer) ? { layer: old.layer, from: old.inferredFrom ?? [] } : undefined;
}
