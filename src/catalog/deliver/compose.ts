import { type Arguments, renderSkill } from '../../skill/formats/render.ts';
import { tagList } from '../../skill/skill.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { EDITED_NOTE, isEdited } from '../edits.ts';
import { withAnyTag } from '../tags.ts';
import { inOneVersion, readEntry } from './content.ts';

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
  const prompts = among.filter(({ summary }) => summary.type === 'prompt');
  const skills = withAnyTag(prompts, tagList(tags)).sort((a, b) => a.layer.priority - b.layer.priority);
  const texts: string[] = [];
  for (const entry of skills) {
    const { skill } = await inOneVersion(entry, () => readEntry(catalog, entry));
    // A composition has no fields for its parts' arguments, so a required one that is missing stays a placeholder.
    const fillable = skill.arguments?.filter(({ name, required }) => !required || Object.hasOwn(values, name));
    const text = await renderSkill({ ...skill, arguments: fillable }, values);
    texts.push(`${text.trim()}${isEdited(entry) ? `\n${EDITED_NOTE}`.trimEnd() : ''}`);
  }
  return { skills, text: texts.join('\n\n---\n\n') };
}
