import type { CompleteRequest, CompleteResult } from '@modelcontextprotocol/server';
import { winnerOf } from '../../catalog/catalog.ts';
import { deliver } from '../../catalog/deliver/deliver.ts';
import { tagsAmong } from '../../catalog/tags.ts';
import type { View } from '../view.ts';
import { COMPOSE } from './prompts.ts';

const MOST_COMPLETIONS = 100;

/** Completes tags for `skills:compose`, and ids and paths for the resource template. */
export async function complete(
  { catalog }: View,
  { ref, argument, context }: CompleteRequest['params'],
): Promise<CompleteResult> {
  let [done, candidates] = ['', [] as string[]];
  if (ref.type === 'ref/prompt' && ref.name === COMPOSE && argument.name === 'tags') {
    done = /^.*,\s*/s.exec(argument.value)?.[0] ?? '';
    candidates = tagsAmong(catalog.skills);
  } else if (ref.type === 'ref/resource') {
    const entry = winnerOf(catalog, context?.arguments?.id ?? '');
    if (argument.name === 'id') candidates = catalog.skills.map(({ id }) => id);
    else if (entry) candidates = await deliver(catalog, entry, (delivery) => delivery.paths());
  }
  const typed = argument.value.slice(done.length).toLowerCase();
  const values = candidates
    .filter((candidate) => candidate.toLowerCase().startsWith(typed))
    .map((candidate) => done + candidate);
  return {
    completion: {
      values: values.slice(0, MOST_COMPLETIONS),
      total: values.length,
      hasMore: values.length > MOST_COMPLETIONS,
    },
  };
}
