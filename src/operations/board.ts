import { type Catalog, type CatalogEntry, describeOrigin, type SourceState } from '../catalog/catalog.ts';
import { isEdited } from '../catalog/edits.ts';
import { highestFirst } from '../project/layers/layers.ts';
import { estimateTokens } from '../skill/skill.ts';
import { groupBy, unique } from '../support/collections.ts';

export interface LayerReport {
  name: string;
  priority: number;
  path: string;
  /** The ids that it wins. */
  skills: string[];
  /** Estimates: for its skills' listings, and for loading all of them. */
  tokens: { listing: number; content: number };
}

export interface Board {
  /** Highest first. */
  layers: LayerReport[];
  overrides: { id: string; winner: string; shadowed: string[] }[];
  sources: (Omit<SourceState, 'drift'> & { state: string })[];
}

export function board(catalog: Catalog): Board {
  const winners = groupBy(catalog.skills, ({ layer }) => layer);
  const sum = (entries: readonly CatalogEntry[], cost: (entry: CatalogEntry) => number): number =>
    entries.reduce((total, entry) => total + cost(entry), 0);
  const layers = unique([...catalog.layers, ...winners.keys()]).map((layer) => {
    const entries = winners.get(layer) ?? [];
    const listing = sum(entries, ({ id, summary }) => estimateTokens(id) + estimateTokens(summary.description));
    const tokens = { listing, content: sum(entries, ({ summary }) => summary.tokens) };
    return {
      name: layer.name,
      priority: layer.priority,
      path: layer.path,
      skills: entries.map(({ id }) => id),
      tokens,
    };
  });
  const rivalries = [...catalog.copies.values()];
  const bySource = groupBy(rivalries.flat(), ({ install }) => install?.source);
  const sources = catalog.sources.map(({ drift, ...source }) => {
    const entries = bySource.get(source.name)?.filter(({ install }) => install?.owner.global === source.global) ?? [];
    const counts: [number, string][] = [
      [source.skills - entries.length, 'not installed'],
      [entries.filter(isEdited).length, 'edited'],
      [entries.filter(({ install }) => install?.patched).length, 'patched'],
    ];
    const notes = [
      ...(drift ? ['config changed'] : []),
      ...counts.filter(([amount]) => amount > 0).map((pair) => pair.join(' ')),
    ];
    return { ...source, state: source.commit ? notes.join(', ') || 'ok' : 'not locked' };
  });
  return {
    layers: highestFirst(layers),
    overrides: rivalries
      .filter((rivals) => rivals.length > 1)
      .map(([winner, ...losers]) => ({
        id: winner.id,
        winner: describeOrigin(winner),
        shadowed: losers.map(describeOrigin),
      })),
    sources,
  };
}
