import { isRecord, own } from '../../support/collections.ts';
import type { Arguments, Skill, SkillSummary } from '../skill.ts';
import { formatOf } from './format.ts';
import { schemaProperties } from './placeholders.ts';

export type { Arguments };

/** The text that a skill gives an agent for these arguments, once they pass the skill's checks. */
export function renderSkill(skill: Skill, values: Arguments): Promise<string> {
  return formatOf(skill).render(skill, values);
}

/** On a command line every value is text, so those that a tool wants as something else are read as JSON. */
export function argumentsFromText(skill: SkillSummary, texts: Readonly<Record<string, string>>): Arguments {
  const read = (name: string, text: string): unknown => {
    const property = own(schemaProperties(skill), name);
    if (!isRecord(property) || [property.type ?? 'string'].flat().includes('string')) return text;
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  };
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, read(name, text)]));
}
