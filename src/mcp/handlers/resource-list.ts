import type { ListResourcesResult, Resource } from '@modelcontextprotocol/server';
import { deliver, resourceUri } from '../../catalog/deliver/deliver.ts';
import { mimeTypeOf } from '../../catalog/deliver/resources.ts';
import { isPrompt } from '../../skill/formats/format.ts';
import { SKILL_MD } from '../../skill/skill.ts';
import { byPriority, isForModels, listedDescription, type View } from '../view.ts';
import { pageOf } from './paging.ts';

/** Codex fails past 2,048 resources. The template reaches the rest. */
const MOST_RESOURCES = 2000;
const MOST_SKILLS_LISTED_WHOLE = 200;
const PAGE_SIZE = 500;

/** Each skill's `SKILL.md`, and its other files too if all of them fit. */
export async function listResources(view: View, cursor: string | undefined): Promise<ListResourcesResult> {
  const { catalog, listed } = view;
  const skills = byPriority(listed.filter(isPrompt).filter(isForModels)).slice(0, MOST_RESOURCES);
  const mains = skills.map(
    (entry): Resource => ({
      uri: resourceUri(entry.id, SKILL_MD),
      name: entry.id,
      description: listedDescription(entry, 300),
      mimeType: 'text/markdown',
    }),
  );
  const others: Resource[] = [];
  for (const entry of skills.length <= MOST_SKILLS_LISTED_WHOLE ? skills : []) {
    const [, ...paths] = await deliver(catalog, entry, (delivery) => delivery.paths()).catch(() => []);
    for (const path of paths)
      others.push({ uri: resourceUri(entry.id, path), name: `${entry.id}/${path}`, mimeType: mimeTypeOf(path) });
  }
  const all = mains.length + others.length <= MOST_RESOURCES ? [...mains, ...others] : mains;
  const { items, more } = pageOf(all, cursor, PAGE_SIZE);
  return { resources: items, ...more };
}
