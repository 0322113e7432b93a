import { maySelectMore } from '../../project/config/edit-request.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import type { LayerConfig } from '../../project/layers/layers.ts';
import { type LockedSource, lockedSkillsOf } from '../../project/lock/lock.ts';
import { scanFiles } from '../../skill/scan/scan.ts';
import { assertSafePaths } from '../../skill/trees/safe-path.ts';
import { withCommit } from '../../sources/git/commit-tree.ts';
import type { Pin } from '../../sources/git/fetch-commit.ts';
import type { Finding } from '../../support/finding.ts';
import { readLocked, readUpstream, type Upstream, verified } from '../contents/upstream.ts';
import type { Transaction } from '../transaction.ts';
import { assignLayers } from './assign-layers.ts';
import { discoverSource } from './discover-source.ts';
import { followIds, oldEntryOf } from './follow-ids.ts';
import { lockEntries } from './lock-entries.ts';
import { readSelection } from './read-selection.ts';
import { selectionWarnings, selectSkills } from './select-skills.ts';

export interface PinnedSource {
  name: string;
  request: SourceRequest;
  pin: Pin;
  layers: readonly LayerConfig[];
  previous: LockedSource | undefined;
  /** The pin was kept, so every locked skill must still have its locked bytes. */
  verify: boolean;
}

export interface ResolvedSkill {
  upstream: Upstream;
  /** Its id in the old lock. */
  was: string | undefined;
  /** It is new, and nobody asked for it in particular. */
  isUnrequested: boolean;
}

/** A source locked afresh, with the files in hand. */
export interface ResolvedSource {
  locked: LockedSource;
  skills: Map<string, ResolvedSkill>;
  findings: Finding[];
  readOld(ids: string[]): Promise<ReadonlyMap<string, Upstream>>;
}

/** From a request and its pin to the source's part of the lock. Each stage has a file of its own, such as `follow-ids.ts`. */
export async function resolveSource(transaction: Transaction, pinned: PinnedSource): Promise<ResolvedSource> {
  const { name, request, pin, layers, previous, verify } = pinned;
  const remote = (await transaction.remotes())(request.git);
  // The old files only add detail, so it is no error if their commit is gone.
  const readOld = (ids: string[]): Promise<ReadonlyMap<string, Upstream>> => {
    const skills = lockedSkillsOf({ sources: previous ? { [name]: previous } : {} }).filter(({ id }) =>
      ids.includes(id),
    );
    return readLocked(transaction, skills).catch(() => new Map());
  };
  const { source, selection, selected } = await withCommit(remote, pin, name, async (tree) => {
    const takesAll = !request.skills && !request.exclude;
    const discovered = await discoverSource(tree, remote.name, request, takesAll ? tree.expect : undefined);
    const source = await followIds(discovered, previous, readOld);
    const selection = selectSkills(source, name, previous);
    const selected = await readSelection(selection.picked, selection.notExcluded, (skill) => {
      const lockedIntegrity = verify ? oldEntryOf(skill, previous)?.integrity : undefined;
      return readUpstream(tree, { ...skill, lockedIntegrity }, skill.omit, (files) => scanFiles(files, skill.id));
    });
    return { source, selection, selected };
  });
  const entries = lockEntries(request, selected, assignLayers(source, selected, layers, previous), previous);

  const asksForMore = previous === undefined || maySelectMore(request, previous.request);
  const skills = selected.map(({ id, path, entry, lockedId: was, content: upstream }): [string, ResolvedSkill] => {
    assertSafePaths([entries[id]?.as ?? id], entry);
    if (verify && previous && was) verified(upstream, name, was, previous);
    return [id, { upstream, was, isUnrequested: !was && !selection.named.has(path) && !asksForMore }];
  });
  return {
    locked: { ...previous, request, tag: pin.tag, commit: pin.commit, skills: entries },
    skills: new Map(skills),
    findings: selectionWarnings(source, selection, name, previous),
    readOld,
  };
}
