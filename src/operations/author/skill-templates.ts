import { inline } from '../../skill/formats/standard-form.ts';

export const SKILL_KINDS = ['skill', 'prompt', 'tool'] as const;

export type SkillKind = (typeof SKILL_KINDS)[number];

/** The text of a new skill's main file. */
export function skillTemplate(
  kind: SkillKind,
  id: string,
  tags: readonly string[],
  description: string | undefined,
): string {
  const title = id.replaceAll('-', ' ').replace(/^./, (letter) => letter.toUpperCase());
  const about = `description: ${inline(description ?? `${title}. Say here what it does, and when an agent should use it.`)}`;
  if (kind === 'skill') {
    const metadata = tags.length > 0 ? `metadata:\n  tags: ${inline(tags.join(', '))}\n` : '';
    return `---\nname: ${inline(id)}\n${about}\n${metadata}---\n\n# ${title}\n\nWrite the steps that the agent should follow.\n`;
  }
  const input =
    kind === 'tool'
      ? 'inputSchema:\n  type: object\n  properties:\n    subject: { type: string, description: What to work on }\n  required: [subject]'
      : 'arguments:\n  - { name: subject, description: What to work on }';
  const head = `id: ${inline(id)}\nname: ${inline(title)}\n${about}\ntype: ${kind}\ntags: ${inline(tags)}`;
  return `${head}\n${input}\nprompt: |\n  Write the instructions here. {{subject}}\n`;
}
