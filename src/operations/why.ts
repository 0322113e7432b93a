import { type CatalogEntry, requireSkill } from '../catalog/catalog.ts';
import { isEdited } from '../catalog/edits.ts';
import { loadCatalog } from '../catalog/load/load-catalog.ts';
import { defeatOf } from '../catalog/precedence.ts';
import { type Project, patchFileOf } from '../project/project.ts';

/** What put a copy in its layer. The last three are inferred when the skill is added, and then fixed in the lock. */
export type LayerCause =
  | { by: 'folder'; scope: CatalogEntry['layer']['scope'] }
  | { by: 'config' }
  | { by: 'tags'; tags: string[] }
  | { by: 'upstream-folder' }
  | { by: 'default' };

export interface ExplainedCopy {
  layer: string;
  priority: number;
  location: string;
  layerCause: LayerCause;
  /** The rule of precedence by which a shadowed copy lost. */
  lostBy?: ReturnType<typeof defeatOf>;
  /** Null for an authored skill, which has none of the fields below. */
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

export async function why(project: Project, id: string): Promise<Explanation> {
  const catalog = await loadCatalog(project);
  const winner = requireSkill(catalog, id);
  const losers = catalog.copies.get(winner.id)?.slice(1) ?? [];
  const shadowed = losers.map((entry) => ({ ...explain(entry), lostBy: defeatOf(catalog, entry) }));
  return { id: winner.id, winner: explain(winner), shadowed };
}

function explain(entry: CatalogEntry): ExplainedCopy {
  const { layer, location, install } = entry;
  const place = { layer: layer.name, priority: layer.priority, location, layerCause: layerCauseOf(entry) };
  if (!install) return { ...place, source: null };
  const { owner, source, upstreamId, pin, path, via, patched } = install;
  const patch = patched ? patchFileOf(owner, source, upstreamId) : undefined;
  return { ...place, source, ...pin, upstreamId, path, via, patch, edited: isEdited(entry) };
}

function layerCauseOf({ layer, install }: CatalogEntry): LayerCause {
  if (!install) return { by: 'folder', scope: layer.scope };
  if (!install.inferred) return { by: 'config' };
  if (install.inferredFrom) return { by: 'tags', tags: install.inferredFrom };
  return { by: install.path.split('/').includes(layer.name) ? 'upstream-folder' : 'default' };
}
