import { isPrompt } from '../../skill/formats/format.ts';
import { type Arguments, tagList } from '../../skill/skill.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { EDITED_NOTE, isEdited } from '../edits.ts';
import { withAnyTag } from '../tags.ts';
import { deliver } from './deliver.ts';

export interface Composition {
  skills: CatalogEntry[];
  text: string;
}

/** Joins the prompts that have any of the tags, by ascending priority, so that the most specific comes last. */
export async function compose(
  catalog: Catalog,
  tags: string | readonly string[],
  values: Arguments = {},
  among: readonly CatalogEntry[] = catalog.skills,
): Promise<Composition> {
  const skills = withAnyTag(among.filter(isPrompt), tagList(tags)).sort((a, b) => a.layer.priority - b.layer.priority);
  const texts: string[] = [];
  for (const entry of skills) {
    // A composition has no fields for its parts' arguments, so it cannot insist on them.
    const { text } = await deliver(catalog, entry, (delivery) => delivery.instructions(values, { isPartial: true }));
    texts.push(`${text.trim()}${isEdited(entry) ? `\n${EDITED_NOTE}`.trimEnd() : ''}`);
  }
  return { skills, text: texts.join('\n\n---\n\n') };
}
