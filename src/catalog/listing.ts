import { layerNamed } from '../project/layers/layers.ts';
import type { SkillSummary } from '../skill/skill.ts';
import { unique } from '../support/collections.ts';
import type { Catalog, CatalogEntry } from './catalog.ts';
import { isEdited } from './edits.ts';
import { withAnyTag } from './tags.ts';

/** A skill as `--json` and the library show it. */
export interface ListedSkill extends Pick<SkillSummary, 'id' | 'name' | 'description' | 'type' | 'tags' | 'version'> {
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

export function listSkills({ skills, layers }: Catalog, { tags = [], layer }: ListOptions = {}): ListedSkill[] {
  const tagged = tags.length > 0 ? withAnyTag(skills, tags) : skills;
  if (layer === undefined) return tagged.map(toListed);
  const { name } = layerNamed(unique([...layers, ...skills.map((entry) => entry.layer)]), layer);
  return tagged.filter((entry) => entry.layer.name === name).map(toListed);
}

export function toListed(entry: CatalogEntry): ListedSkill {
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
    edited: isEdited(entry),
  };
}
