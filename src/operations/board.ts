import { type Catalog, type Origin, originOf, type SourceState } from '../catalog/catalog.ts';
import { isEdited } from '../catalog/edits.ts';
import { highestFirst } from '../project/layers/layers.ts';
import type { Project } from '../project/project.ts';
import { estimateTokens } from '../skill/skill.ts';
import { groupBy, unique } from '../support/collections.ts';
import { openCatalog } from './open-catalog.ts';

export interface LayerReport {
  name: string;
  priority: number;
  path: string;
  /** The ids that it wins. */
  skills: string[];
  /** Estimates of what it costs to list its skills, and to load them all. */
  tokens: { listing: number; content: number };
}

export interface SourceReport extends SourceState {
  /** How many of its skills are missing from the disk, edited by hand, and patched. */
  counts: { notInstalled: number; edited: number; patched: number };
}

export interface Board {
  /** Highest first. */
  layers: LayerReport[];
  overrides: { id: string; winner: Origin; shadowed: Origin[] }[];
  sources: SourceReport[];
}

export async function board(project: Project): Promise<Board> {
  return boardOf(await openCatalog(project, { marksEdits: true }));
}

export function boardOf(catalog: Catalog): Board {
  const overrides = [...catalog.copies.values()]
    .filter((copies) => copies.length > 1)
    .map(([winner, ...others]) => ({ id: winner.id, winner: originOf(winner), shadowed: others.map(originOf) }));
  return { layers: highestFirst(layerReports(catalog)), overrides, sources: sourceReports(catalog) };
}

function layerReports(catalog: Catalog): LayerReport[] {
  const winners = groupBy(catalog.skills, ({ layer }) => layer);
  return unique([...catalog.layers, ...winners.keys()]).map((layer) => {
    const entries = winners.get(layer) ?? [];
    const tokens = { listing: 0, content: 0 };
    for (const { id, summary } of entries) {
      tokens.listing += estimateTokens(id) + estimateTokens(summary.description);
      tokens.content += summary.tokens;
    }
    const { name, priority, path } = layer;
    return { name, priority, path, skills: entries.map(({ id }) => id), tokens };
  });
}

function sourceReports({ copies, sources }: Catalog): SourceReport[] {
  const bySource = groupBy([...copies.values()].flat(), ({ install }) => install?.source);
  return sources.map((source) => {
    const entries = bySource.get(source.name)?.filter(({ install }) => install?.owner.global === source.global) ?? [];
    const edited = entries.filter(isEdited).length;
    const patched = entries.filter(({ install }) => install?.patched).length;
    return { ...source, counts: { notInstalled: source.skills - entries.length, edited, patched } };
  });
}
