import { unique } from '../../support/collections.ts';
import { termsOf } from './terms.ts';
import { THESAURUS } from './thesaurus.ts';

/** For each of these terms that the thesaurus has, the terms that a skill may use for it. */
export function relatedTerms(terms: readonly string[]): Map<string, string[]> {
  const related = new Map<string, string[]>();
  const words = terms.filter((term) => /^\w+$/.test(term));
  if (words.length === 0) return related;
  // Stemming the whole thesaurus would slow a one-off search. A stem, less its last letter, begins its word.
  const beginnings = words.map((word) => (word.length > 3 ? word.slice(0, -1) : word));
  const likelyLines = new RegExp(`^(?:\\w+ )*?(?:${beginnings.join('|')}).*`, 'gm');
  for (const line of THESAURUS.match(likelyLines) ?? []) {
    const [typed = [], meant = typed] = line.split('>').map(termsOf);
    for (const term of typed.filter((one) => words.includes(one)))
      related.set(term, unique([...(related.get(term) ?? []), ...meant]));
  }
  return related;
}
