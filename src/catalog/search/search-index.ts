import v8 from 'node:v8';
import { readDerived, saveDerived } from '../../support/disk/derived.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { type Segment, SegmentBuilder } from './segment.ts';

/** A segment, with the skill that each of its documents is today, if it still is one. */
export interface IndexPart {
  segment: Segment;
  entries: (CatalogEntry | undefined)[];
}

interface Stored {
  segment: Segment;
  /** Joined, because one string loads and compares many times faster than a list. */
  keys: string;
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
  const keys = catalog.skills.map(keyOf);
  const joinedKeys = keys.join('\0');
  if (stored?.keys === joinedKeys && !keys.includes('')) {
    latest = { file, stored };
    return [{ segment: stored.segment, entries: catalog.skills }];
  }
  if (stored) {
    const changed = new Map(catalog.skills.map((entry, position) => [keys[position] || `fresh ${entry.id}`, entry]));
    const entries = stored.keys.split('\0').map((key) => {
      const entry = changed.get(key);
      changed.delete(key);
      return entry;
    });
    const gone = entries.filter((entry) => !entry).length;
    if (Math.max(changed.size, gone) <= Math.min(100, catalog.skills.length / 10)) {
      latest = { file, stored };
      const fresh = [...changed.values()];
      return [
        { segment: stored.segment, entries },
        { segment: (await indexEntries(catalog, fresh)).segment, entries: fresh },
      ];
    }
  }
  const indexed = await indexEntries(catalog, catalog.skills);
  latest = { file, stored: indexed };
  const { segment } = indexed;
  saveDerived(file, v8.serialize([indexed.keys, { ...segment, terms: segment.terms.join('\0') }]));
  return [{ segment, entries: catalog.skills }];
}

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
  return { segment: builder.build(), keys: keys.join('\0') };
}

function readStored(file: string): Stored | undefined {
  const bytes = readDerived(file);
  if (!bytes) return undefined;
  const [keys, segment] = v8.deserialize(bytes) as [string, Omit<Segment, 'terms'> & { terms: string }];
  return { keys, segment: { ...segment, terms: segment.terms.split('\0') } };
}
