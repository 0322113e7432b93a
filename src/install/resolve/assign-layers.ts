import { requestedLayer, type SourceRequest } from '../../project/config/request.ts';
import { type Inference, inferLayer } from '../../project/layers/infer-layer.ts';
import { type LayerConfig, layerNamed } from '../../project/layers/layers.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { linkGroups } from './gather.ts';
import type { Survey } from './survey.ts';

/**
 * A layer for each member, by id: the config's, else the one fixed in the lock, else an inferred one.
 * Skills that link to each other share theirs, since a link only resolves within a layer's folder.
 */
export function assignLayers(
  members: readonly { find: DiscoveredSkill; links: readonly string[] }[],
  { request, layers, survey }: { request: SourceRequest; layers: readonly LayerConfig[]; survey: Survey },
  fixedLayerOf: (find: DiscoveredSkill) => Inference | undefined,
): Map<string, Inference> {
  const requested = ({ id }: DiscoveredSkill): Inference | undefined => {
    const layer = requestedLayer(request, id);
    return layer === undefined ? undefined : { layer: layerNamed(layers, layer).name, from: [] };
  };
  const assigned = new Map<string, Inference>();
  for (const group of linkGroups(members)) {
    const finds = group.map(({ find }) => find);
    const ordered = finds.map(requested).find(Boolean);
    const shared = ordered ?? finds.map(fixedLayerOf).find(Boolean) ?? inferLayer(finds.map(survey.evidenceOf), layers);
    for (const find of finds) assigned.set(find.id, requested(find) ?? ordered ?? fixedLayerOf(find) ?? shared);
  }
  return assigned;
}
