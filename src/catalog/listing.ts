import { layerNamed } from '../project/layers.ts';
import type { Catalog, CatalogEntry } from './catalog.ts';
import { editedAmong } from './edited-among.ts';
import { withAnyTag } from './tags.ts';

/** A skill as `--json` and the library show it. */
export interface ListedSkill {
  id: string;
  name: string;
  description: string;
  type: 'prompt' | 'tool';
  tags: string[];
  version: string;
  layer: string;
  /** Null for an authored skill. */
  source: string | null;
  location: string;
  /** An installed skill that was changed by hand. */
  edited: boolean;
}

export interface ListOptions {
  /** Only skills with one of these tags. */
  tags?: readonly string[] | undefined;
  layer?: string | undefined;
}

export function listSkills(catalog: Catalog, { tags = [], layer }: ListOptions = {}): ListedSkill[] {
  const { skills, layers } = catalog;
  const tagged = tags.length > 0 ? withAnyTag(skills, tags) : skills;
  if (layer === undefined) return listEntries(catalog, tagged);
  const { name } = layerNamed([...new Set([...layers, ...skills.map((entry) => entry.layer)])], layer);
  return listEntries(
    catalog,
    tagged.filter((entry) => entry.layer.name === name),
  );
}

export function listEntries(catalog: Catalog, entries: readonly CatalogEntry[]): ListedSkill[] {
  const edited = editedAmong(catalog, entries);
  return entries.map((entry) => toListed(entry, edited.has(entry)));
}

export function toListed(entry: CatalogEntry, edited: boolean): ListedSkill {
  const { id, summary, tags, layer, install, location } = entry;
  const { name, description, type, version } = summary;
  return {
    id,
    name,
    description,
    type,
    tags,
    version,
    layer: layer.name,
    source: install?.source ?? null,
    location,
    edited,
  };
}
