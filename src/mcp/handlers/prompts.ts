import type { GetPromptResult, ListPromptsResult, Prompt } from '@modelcontextprotocol/server';
import { requireSkill } from '../../catalog/catalog.ts';
import { isPrompt } from '../../skill/formats/format.ts';
import type { Arguments } from '../../skill/skill.ts';
import { SkillCentralError } from '../../support/error.ts';
import { listedDescription, type View } from '../view.ts';
import { pageOf } from './paging.ts';

export const COMPOSE = 'skills:compose';

/** Gemini CLI reads only the first page, so one page holds as many as a client's 10 MB buffer allows. */
const PAGE_SIZE = 12_000;
const DESCRIPTION_BUDGET = 2_400_000;

export function listPrompts(view: View, cursor: string | undefined): ListPromptsResult {
  const prompts = view.memo('prompts', () => allPrompts(view));
  const { items, more } = pageOf(prompts, cursor, PAGE_SIZE);
  return { prompts: items, ...more };
}

export async function getPrompt({ catalog, options }: View, name: string, values: Arguments): Promise<GetPromptResult> {
  if (name === COMPOSE) {
    const { compose } = await import('../../catalog/deliver/compose.ts');
    const { skills, text } = await compose(catalog, typeof values.tags === 'string' ? values.tags : '', values);
    return promptResult(`Composed of ${skills.map(({ id }) => id).join(', ')}`, text);
  }
  const entry = requireSkill(catalog, name);
  if (!isPrompt(entry))
    throw new SkillCentralError('NOT_FOUND', `\`${name}\` is a tool, not a prompt`, 'call it as a tool');
  const { loadSkill, presentAsPrompt } = await import('../../catalog/deliver/present.ts');
  const loaded = await loadSkill(catalog, entry, values);
  return promptResult(
    loaded.skill.description,
    presentAsPrompt({ ...loaded, folder: options.local ? loaded.folder : undefined }),
  );
}

function allPrompts({ listed }: View): Prompt[] {
  const longest = Math.min(1024, Math.floor(DESCRIPTION_BUDGET / Math.min(listed.length + 1, PAGE_SIZE)));
  const prompts: Prompt[] = [
    {
      name: COMPOSE,
      description: 'Join all prompt skills that have one of the tags, from the general to the specific.',
      arguments: [{ name: 'tags', description: 'Tags, separated by commas', required: true }],
    },
  ];
  for (const entry of listed.filter(isPrompt)) {
    const { name, arguments: declared } = entry.summary;
    const prompt: Prompt = { name: entry.id, description: listedDescription(entry, longest) };
    if (name !== entry.summary.id) prompt.title = name;
    if (declared?.length) prompt.arguments = declared;
    prompts.push(prompt);
  }
  return prompts;
}

function promptResult(description: string, text: string): GetPromptResult {
  return { description, messages: [{ role: 'user', content: { type: 'text', text } }] };
}
