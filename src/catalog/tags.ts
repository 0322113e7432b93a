import { SkillCentralError } from '../support/error.ts';
import { listOf, nearest } from '../support/text/wording.ts';
import type { CatalogEntry } from './catalog.ts';

/** The entries that have one of the tags, in any case. No match is an error that names near tags. */
export function withAnyTag(entries: readonly CatalogEntry[], tags: readonly string[]): CatalogEntry[] {
  const wanted = new Set(tags.map((tag) => tag.toLowerCase()));
  const tagged = entries.filter((entry) => entry.tags.some((tag) => wanted.has(tag.toLowerCase())));
  if (tagged.length > 0) return tagged;
  const known = tagsAmong(entries);
  const near = tags.flatMap((tag) => nearest(tag, known));
  const inUse = known.length > 0 ? `the tags in use are ${listOf(known, 20)}` : 'no skill has tags yet';
  const message = tags.length > 0 ? `no skill has the tag ${listOf(tags)}` : 'no tags were given';
  throw new SkillCentralError('NOT_FOUND', message, near.length > 0 ? `did you mean ${listOf(near)}?` : inUse);
}

export function tagsAmong(entries: readonly CatalogEntry[]): string[] {
  return [...new Set(entries.flatMap(({ tags }) => tags.map((tag) => tag.toLowerCase())))].sort();
}
