import type { SourceRequest } from '../../project/config/request.ts';
import type { Inference } from '../../project/layers/infer-layer.ts';
import { type LockEntry, type LockedSource, toLockPath } from '../../project/lock/lock.ts';
import { own } from '../../support/collections.ts';
import { oldEntryOf } from './follow-ids.ts';
import type { SelectedSkill } from './read-selection.ts';

/** What the lock records of each skill, by id. A skill keeps the rest of its old entry, such as its patch. */
export function lockEntries(
  { overrides }: SourceRequest,
  selected: readonly SelectedSkill<{ integrity: string }>[],
  layers: ReadonlyMap<string, Inference>,
  previous?: LockedSource,
): Record<string, LockEntry> {
  const idsLinkingTo = (path: string): string[] =>
    selected.flatMap(({ id, links }) => (links.includes(path) ? id : []));
  const entries = selected.map((skill): [string, LockEntry] => {
    const { id, path, omit, isLinkedIn, content } = skill;
    const { layer, from } = layers.get(path) as Inference;
    const old = oldEntryOf(skill, previous);
    const entry = {
      ...old,
      path: toLockPath(path),
      layer,
      integrity: content.integrity,
      inferredFrom: from,
      via: isLinkedIn ? idsLinkingTo(path).sort() : undefined,
      omit,
      ...(old?.integrity !== content.integrity && { accepted: undefined, acceptedWith: undefined }),
      as: own(overrides, id)?.as,
    };
    return [id, entry];
  });
  return Object.fromEntries(entries);
}
