import { slug } from '../../skill/skill.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { type ListedSkill, toListed } from '../listing.ts';
import { withAnyTag } from '../tags.ts';
import { score } from './score.ts';
import { type IndexPart, searchIndexOf } from './search-index.ts';
import { type SearchDocument, SegmentBuilder } from './segment.ts';

export interface SearchOptions {
  /** Only skills with one of these tags. */
  tags?: readonly string[] | undefined;
  limit?: number | undefined;
}

export interface Hit<T> {
  item: T;
  score: number;
}

const EXACT_ID_BONUS = 100;

/** The one search of the CLI, the MCP server and the library. Best first. */
export async function searchCatalog(
  catalog: Catalog,
  query: string,
  { tags = [], limit }: SearchOptions,
  isAllowed: (entry: CatalogEntry) => boolean = () => true,
): Promise<Hit<CatalogEntry>[]> {
  const tagged = tags.length > 0 ? new Set(withAnyTag(catalog.skills, tags)) : undefined;
  return rank(await searchIndexOf(catalog), query, limit, (entry) => isAllowed(entry) && tagged?.has(entry) !== false);
}

export async function searchSkills(
  catalog: Catalog,
  query: string,
  options: SearchOptions = {},
): Promise<(ListedSkill & { score: number })[]> {
  return (await searchCatalog(catalog, query, options)).map((hit) => ({ ...toListed(hit.item), score: hit.score }));
}

/** The same ranking over a short list that is not a catalog. */
export function searchDocuments<T extends SearchDocument>(documents: T[], query: string, limit?: number): Hit<T>[] {
  const builder = new SegmentBuilder();
  for (const document of documents) builder.add(document);
  return rank([{ segment: builder.build(), entries: documents }], query, limit);
}

function rank<T extends { id: string }>(
  parts: readonly IndexPart<T>[],
  query: string,
  limit: number | undefined,
  accepts: (item: T) => boolean = () => true,
): Hit<T>[] {
  const scores = score(
    parts.map(({ segment }) => segment),
    query,
  );
  const asId = /^\s*[\w-]+\s*$/.test(query) ? query.trim().toLowerCase() : slug(query);
  const listsAll = query.trim() === '';
  const most = limit ?? 10;
  let hits: Hit<T>[] = [];
  let lowest = 0;
  const keepBest = (): Hit<T>[] =>
    hits.sort((a, b) => b.score - a.score || (a.item.id < b.item.id ? -1 : 1)).slice(0, most);
  for (const [part, { entries }] of parts.entries()) {
    const totals = scores[part] as Float32Array;
    for (let position = 0; position < entries.length; position++) {
      const item = entries[position];
      const total = (totals[position] as number) + (item?.id === asId ? EXACT_ID_BONUS : 0);
      const rounded = Math.round(total * 1000) / 1000;
      if (!item || rounded < lowest || (total === 0 && !listsAll) || !accepts(item)) continue;
      // Nearly every skill matches a long query, and sorting them all would be most of the work.
      if (hits.push({ item, score: rounded }) <= 2 * most) continue;
      hits = keepBest();
      lowest = hits.at(-1)?.score ?? 0;
    }
  }
  return keepBest();
}
