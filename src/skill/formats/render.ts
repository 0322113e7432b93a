import { isRecord, own } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import { listOf } from '../../support/text/wording.ts';
import type { Skill, SkillSummary } from '../skill.ts';
import { fillPlaceholders } from './placeholders.ts';

export type Arguments = Readonly<Record<string, unknown>>;

/** The text that a skill gives an agent for these arguments, once they pass the skill's checks. */
export async function renderSkill(skill: Skill, values: Arguments): Promise<string> {
  if (skill.format === 'markdown') return skill.body;
  if (skill.type === 'tool') {
    const { checkToolArguments } = await import('./tool-schema.ts');
    const checked = checkToolArguments(skill, values);
    return skill.body === '' ? JSON.stringify(checked, null, 2) : fillPlaceholders(skill, checked);
  }
  const missing = (skill.arguments ?? []).filter(({ name, required }) => required && own(values, name) === undefined);
  if (missing.length > 0) {
    const message = `\`${skill.id}\` needs ${listOf(missing.map(({ name }) => name))}`;
    throw new SkillCentralError('BAD_ARGUMENTS', message, 'pass every required argument');
  }
  return fillPlaceholders(skill, values);
}

/** On a command line every value is text, so those that a tool wants as something else are read as JSON. */
export function argumentsFromText({ inputSchema }: SkillSummary, texts: Readonly<Record<string, string>>): Arguments {
  const properties = isRecord(inputSchema?.properties) ? inputSchema.properties : {};
  const read = (name: string, text: string): unknown => {
    const property = own(properties, name);
    if (!isRecord(property) || [property.type ?? 'string'].flat().includes('string')) return text;
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  };
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, read(name, text)]));
}
