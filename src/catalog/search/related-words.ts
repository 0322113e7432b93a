import { unique } from '../../support/collections.ts';
import { termsOf } from './terms.ts';
import thesaurus from './thesaurus.json';

const LINES = Object.values(thesaurus).flat();

/**
 * For each of these terms that the thesaurus has, the terms that a skill may use for it. A line of the thesaurus gives
 * what people type, then `>`, then what skills tend to call it. With no `>`, each word stands for the others.
 */
export function relatedTerms(terms: readonly string[]): Map<string, string[]> {
  const related = new Map<string, string[]>();
  const words = terms.filter((term) => /^\w+$/.test(term));
  if (words.length === 0) return related;
  // Stemming every line is slow, so we pick those with a word that starts like a term. A stem's last letter may differ.
  const beginnings = words.map((word) => (word.length > 3 ? word.slice(0, -1) : word));
  const startsAlike = new RegExp(`^(?:\\w+ )*?(?:${beginnings.join('|')})`);
  for (const line of LINES.filter((one) => startsAlike.test(one))) {
    const [typed = [], meant = typed] = line.split('>').map(termsOf);
    for (const term of typed.filter((one) => words.includes(one)))
      related.set(term, unique([...(related.get(term) ?? []), ...meant]));
  }
  return related;
}
