import { isRecord } from '../../support/collections.ts';
import { oneLine, shorten } from '../../support/text/wording.ts';
import { isSkillMd, SKILL_MD, type Skill, type SkillFile } from '../skill.ts';

/** A skill's files, with a generated `SKILL.md` in place of its own. */
export function inStandardForm(skill: Skill, files: readonly SkillFile[], id: string): SkillFile[] {
  const main = { path: SKILL_MD, bytes: standardSkillMd(skill, id), executable: false };
  return [main, ...files.filter(({ path }) => !isSkillMd(path))];
}

/**
 * A valid agentskills.io `SKILL.md` for any prompt skill, named `id`, with the same bytes every time.
 * It keeps to the YAML that the strictest readers take: one line per value, and no anchors.
 */
export function standardSkillMd(skill: Skill, id: string): Buffer {
  const { name: _name, description: _description, metadata, compatibility, ...rest } = skill.frontMatter;
  const fields = {
    name: id,
    description: shorten(oneLine(skill.description), 1024),
    ...(compatibility ? { compatibility: shorten(asText(compatibility), 500) } : {}),
    ...(isRecord(metadata)
      ? { metadata: Object.fromEntries(Object.entries(metadata).map(([key, value]) => [key, asText(value)])) }
      : {}),
    ...rest,
  };
  const frontMatter = Object.entries(fields).map(pair).join('\n');
  return Buffer.from(`---\n${frontMatter}\n---\n\n${skill.body.trimEnd()}\n${argumentNotes(skill)}`);
}

/** JSON, which is YAML too, spaced as strict readers need and with single words left bare. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isRecord(value)) return `{${Object.entries(value).map(pair).join(', ')}}`;
  const isBareWord = typeof value === 'string' && /^(?!(true|false|null|yes|no|on|off|y|n)$)[a-z][\w-]*$/i.test(value);
  return isBareWord ? value : JSON.stringify(value);
}

function pair([key, value]: [string, unknown]): string {
  return `${inline(key)}: ${inline(value)}`;
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A `SKILL.md` is never templated, so the agent is told what the placeholders stand for. */
function argumentNotes({ arguments: declared = [] }: Skill): string {
  if (declared.length === 0) return '';
  const notes = declared.map(
    ({ name, description }) => `- \`{{${name}}}\`${description ? `: ${oneLine(description)}` : ''}\n`,
  );
  return `\nTake these placeholders from the task at hand:\n\n${notes.join('')}`;
}
