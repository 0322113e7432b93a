import { isRecord, own } from '../../support/collections.ts';
import type { Arguments, Skill, SkillArgument, SkillSummary } from '../skill.ts';

const PLACEHOLDER = /\{\{[ \t]*([\p{L}_][\p{L}\p{N}_-]*)[ \t]*\}\}/gu;

export function placeholdersOf(template: string): string[] {
  return [...new Set(Array.from(template.matchAll(PLACEHOLDER), (match) => match[1] as string))];
}

export function declaredArguments(skill: SkillSummary): SkillArgument[] {
  return skill.arguments ?? Object.keys(schemaProperties(skill)).map((name) => ({ name }));
}

export function schemaProperties({ inputSchema }: SkillSummary): Record<string, unknown> {
  return isRecord(inputSchema?.properties) ? inputSchema.properties : {};
}

/** Fills in one pass, so that a value which holds `{{x}}` or `$&` stays text. */
export function fillPlaceholders(skill: Skill, values: Arguments, { fillsUndeclared = false } = {}): string {
  const declared = new Set(declaredArguments(skill).map(({ name }) => name));
  return skill.body.replace(PLACEHOLDER, (written, name: string) => {
    const value = own(values, name);
    if (!declared.has(name) && (!fillsUndeclared || value === undefined)) return written;
    if (value === undefined) return skill.argumentsAreOffered ? written : '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
}
