import { distance } from 'fastest-levenshtein';
import { frequencyOf, lowerBound, postingsOf, type Segment } from './segment.ts';

/** The indexed term that an unknown one most likely misspells or begins. */
export function correctionOf(segments: readonly Segment[], term: string): string | undefined {
  return segments
    .flatMap((segment) => lookalikes(segment, term))
    .map((other) => ({
      other,
      merit: Math.log(frequencyOf(segments, other)) - 3 * Math.min(2, typosBetween(term, other)),
    }))
    .sort((a, b) => b.merit - a.merit)[0]?.other;
}

function lookalikes(segment: Segment, term: string): string[] {
  const sameInitial = segment.terms.slice(
    lowerBound(segment, term.charAt(0)),
    lowerBound(segment, `${term.charAt(0)}\uffff`),
  );
  if (term >= '\u3040') return term.length === 1 ? sameInitial : [];
  if (term.length < 4 || /^\d/.test(term)) return [];
  const tolerance = term.length >= 9 ? 2 : 1;
  const isTypo = (other: string): boolean =>
    Math.abs(other.length - term.length) <= tolerance && typosBetween(term, other) <= tolerance;
  // A typo in an ending keeps the stemmer from cutting it off.
  const isPart = (other: string): boolean =>
    other.startsWith(term) ||
    (other.length >= 5 &&
      term.length - other.length <= 6 &&
      typosBetween(term.slice(0, other.length), other) <= Number(other.length >= 7));
  const near = sameInitial.filter((other) => isTypo(other) || isPart(other));
  const otherInitials = Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => [
    letter + term,
    letter + term.slice(1),
  ]).flat();
  const swapped = term.charAt(1) + term.charAt(0) + term.slice(2);
  return [...near, ...[...otherInitials, swapped, term.slice(1)].filter((other) => postingsOf(segment, other)[1] > 0)];
}

/** Edit distance, with two swapped letters as one edit. */
function typosBetween(a: string, b: string): number {
  const edits = distance(a, b);
  if (edits !== 2 || a.length !== b.length) return edits;
  let at = 0;
  while (a[at] === b[at]) at++;
  return a[at] === b[at + 1] && a[at + 1] === b[at] ? 1 : 2;
}
