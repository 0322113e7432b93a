import v8 from 'node:v8';
import { readDerived, saveDerived } from '../../support/disk/derived.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { type Segment, SegmentBuilder } from './segment.ts';

/** A segment, and the skill of each of its documents. A skill that has since changed or gone leaves a gap. */
export interface IndexPart<T = CatalogEntry> {
  segment: Segment;
  entries: (T | undefined)[];
}

interface Stored {
  segment: Segment;
  /** The `keyOf` of each document. */
  keys: string[];
}

const DOCUMENTS_PER_TURN = 50;
const indexes = new WeakMap<Catalog, Promise<IndexPart[]>>();
let latest: { file: string; stored: Stored } | undefined;

/** Made at the first search: the stored segment, and a small one of the skills that changed since. */
export function searchIndexOf(catalog: Catalog): Promise<IndexPart[]> {
  const index = indexes.get(catalog) ?? openIndex(catalog);
  indexes.set(catalog, index);
  return index;
}

async function openIndex(catalog: Catalog): Promise<IndexPart[]> {
  // One version of V8 may not read what another serialized.
  const file = `${catalog.index.file}.${process.versions.v8}.search`;
  const stored = latest?.file === file ? latest.stored : readStored(file);
  if (stored) {
    const changed = new Map(catalog.skills.map((entry) => [keyOf(entry) || `fresh ${entry.id}`, entry]));
    const entries = stored.keys.map((key) => {
      const entry = changed.get(key);
      changed.delete(key);
      return entry;
    });
    const gone = entries.filter((entry) => !entry).length;
    if (Math.max(changed.size, gone) <= Math.min(100, catalog.skills.length / 10)) {
      latest = { file, stored };
      const fresh = [...changed.values()];
      const parts = [{ segment: stored.segment, entries }];
      if (fresh.length > 0) parts.push({ segment: (await indexEntries(catalog, fresh)).segment, entries: fresh });
      return parts;
    }
  }
  const indexed = await indexEntries(catalog, catalog.skills);
  latest = { file, stored: indexed };
  saveDerived(file, v8.serialize(indexed));
  return [{ segment: indexed.segment, entries: catalog.skills }];
}

/** Changes whenever the skill's searchable text does. Empty if its stamp cannot be trusted yet. */
function keyOf({ id, tags, stamp }: CatalogEntry): string {
  return stamp && `${id} ${stamp} ${tags.join()}`;
}

async function indexEntries(catalog: Catalog, entries: readonly CatalogEntry[]): Promise<Stored> {
  const builder = new SegmentBuilder();
  const keys: string[] = [];
  const { readEntry } = await import('../deliver/content.ts');
  for (const [position, entry] of entries.entries()) {
    // A skill that cannot be read is still found by its description. With no key, it is read again the next time.
    const parsed = await readEntry(catalog, entry).catch(() => undefined);
    keys.push(parsed ? keyOf(entry) : '');
    builder.add({
      id: entry.id,
      tags: entry.tags,
      description: entry.summary.description,
      body: parsed?.skill.body ?? '',
    });
    if (position % DOCUMENTS_PER_TURN === DOCUMENTS_PER_TURN - 1) await new Promise(setImmediate);
  }
  return { segment: builder.build(), keys };
}

function readStored(file: string): Stored | undefined {
  const bytes = readDerived(file);
  return bytes && (v8.deserialize(bytes) as Stored);
}
