import { type Catalog, type CatalogEntry, requireSkill } from '../catalog/catalog.ts';
import { isEdited } from '../catalog/edits.ts';
import { defeatOf } from '../catalog/precedence.ts';
import { patchFileOf } from '../project/project.ts';
import { listOf } from '../support/text/wording.ts';

export interface ExplainedCopy {
  layer: string;
  priority: number;
  location: string;
  /** Why it is in its layer. */
  layerReason: string;
  /** Why it does not win. */
  lostBecause?: string | undefined;
  source: string | null;
  git?: string;
  tag?: string | undefined;
  commit?: string;
  upstreamId?: string;
  path?: string;
  via?: string[] | undefined;
  patch?: string | undefined;
  edited?: boolean;
}

export interface Explanation {
  id: string;
  winner: ExplainedCopy;
  shadowed: ExplainedCopy[];
}

export function why(catalog: Catalog, id: string): Explanation {
  const winner = requireSkill(catalog, id);
  const losers = catalog.copies.get(winner.id)?.slice(1) ?? [];
  return {
    id: winner.id,
    winner: explain(winner),
    shadowed: losers.map((loser) => ({ ...explain(loser), lostBecause: defeatOf(catalog, loser).reason })),
  };
}

function explain(entry: CatalogEntry): ExplainedCopy {
  const { layer, location, install } = entry;
  const place = { layer: layer.name, priority: layer.priority, location };
  if (!install)
    return {
      ...place,
      source: null,
      layerReason: `it lies in that layer's folder, set by the ${layer.scope}'s config`,
    };
  const { owner, source, upstreamId, pin, inferred, path, inferredFrom, via, patched } = install;
  const inference = inferredFrom
    ? `inferred from ${listOf(inferredFrom)}`
    : path.split('/').includes(layer.name)
      ? 'its source files it under that name'
      : 'no tag pointed elsewhere';
  return {
    ...place,
    layerReason: inferred ? `${inference}, and fixed in the lock` : 'the config puts it there',
    source,
    ...pin,
    upstreamId,
    path,
    via,
    patch: patched ? patchFileOf(owner, source, upstreamId) : undefined,
    edited: isEdited(entry),
  };
}
