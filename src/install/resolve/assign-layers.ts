import { requestedLayer, requestedTags } from '../../project/config/request.ts';
import { type Inference, inferLayer, type LayerEvidence } from '../../project/layers/infer-layer.ts';
import { type LayerConfig, layerNamed } from '../../project/layers/layers.ts';
import type { LockedSource } from '../../project/lock/lock.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { isAtOrBelow, parentOf } from '../../skill/trees/file-tree.ts';
import { unique } from '../../support/collections.ts';
import type { DiscoveredSource } from './discover-source.ts';
import { oldEntryOf } from './follow-ids.ts';
import type { SelectedSkill } from './read-selection.ts';

/**
 * A layer for each skill, by path: the config's, else the one in the lock, else an inferred one.
 * Skills that link to each other share theirs, since a link only resolves within a layer's folder.
 */
export function assignLayers(
  source: DiscoveredSource,
  selected: readonly SelectedSkill[],
  layers: readonly LayerConfig[],
  previous?: LockedSource,
): Map<string, Inference> {
  const requested = ({ id }: DiscoveredSkill): Inference | undefined => {
    const layer = requestedLayer(source.request, id);
    return layer === undefined ? undefined : { layer: layerNamed(layers, layer).name, from: [] };
  };
  // A layer that was inferred once is kept for as long as it exists.
  const locked = (skill: DiscoveredSkill): Inference | undefined => {
    const old = oldEntryOf(skill, previous);
    if (!old || !previous || requestedLayer(previous.request, skill.lockedId as string) !== undefined) return undefined;
    const exists = layers.some(({ name }) => name === old.layer);
    return exists ? { layer: old.layer, from: old.inferredFrom ?? [] } : undefined;
  };
  const assigned = linkedGroups(selected).flatMap((group) => {
    const groupRequested = group.map(requested).find(Boolean);
    const evidence = group.map((skill) => evidenceOf(source, skill));
    const shared = groupRequested ?? group.map(locked).find(Boolean) ?? inferLayer(evidence, layers);
    return group.map((skill) => [skill.path, requested(skill) ?? groupRequested ?? locked(skill) ?? shared] as const);
  });
  return new Map(assigned);
}

/** The skills that are joined by links, in either direction. */
function linkedGroups(selected: readonly SelectedSkill[]): SelectedSkill[][] {
  const groups = new Map(selected.map((skill) => [skill.path, [skill]]));
  for (const { path, links } of selected) {
    for (const linked of links) {
      const [ours, theirs] = [groups.get(path), groups.get(linked)];
      if (!ours || !theirs || ours === theirs) continue;
      ours.push(...theirs);
      for (const skill of theirs) groups.set(skill.path, ours);
    }
  }
  return unique(groups.values());
}

function evidenceOf({ request, plugins }: DiscoveredSource, { id, path, skill }: DiscoveredSkill): LayerEvidence {
  const plugin = plugins.find(
    ({ git, skills, path: home }) =>
      git === undefined && (skills.length > 0 ? skills : [home]).some((folder) => isAtOrBelow(folder, path)),
  );
  return {
    id,
    description: skill.description,
    tags: [...skill.tags, ...requestedTags(request, id)],
    folders: parentOf(path).split('/'),
    listedAs: plugin?.tags ?? [],
  };
}
