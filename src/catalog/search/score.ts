import { relatedTerms } from './related-words.ts';
import { frequencyOf, postingsOf, type Segment } from './segment.ts';
import { termsOf } from './terms.ts';
import { correctionOf } from './typos.ts';

const LONGEST_QUERY = 10_000;
const MOST_CORRECTIONS = 8;
const GUESS_WEIGHT = 0.7;
const RELATED_WEIGHT = 0.3;
/** In a pasted task the rarest words are often incidental, so rarity counts for less than in textbook BM25. */
const RARITY_POWER = 0.6;

/** BM25 scores for the documents of each segment. */
export function score(segments: readonly Segment[], query: string): Float32Array[] {
  const size = segments.reduce((sum, segment) => sum + segment.size, 0);
  const scores = segments.map((segment) => new Float32Array(segment.size));
  for (const [term, weight] of weighQuery(segments, query)) {
    const frequency = frequencyOf(segments, term);
    if (frequency === 0) continue;
    const rarity = Math.log(1 + (size - frequency + 0.5) / (frequency + 0.5)) ** RARITY_POWER;
    const worth = weight * rarity * topicality(segments, term);
    for (const [position, segment] of segments.entries())
      addTerm(scores[position] as Float32Array, segment, term, worth);
  }
  return scores;
}

function addTerm(totals: Float32Array, segment: Segment, term: string, worth: number): void {
  const { documents, impacts, focus } = segment;
  const [start, end] = postingsOf(segment, term);
  for (let at = start; at < end; at++) {
    const document = documents[at] as number;
    (totals[document] as number) += (worth * (impacts[at] as number) * (focus[document] as number)) / 64;
  }
}

/** A repeated word counts a little more. A word that no skill has is taken for a typo, or for the start of a word. */
function weighQuery(segments: readonly Segment[], query: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of termsOf(query.slice(0, LONGEST_QUERY))) counts.set(term, (counts.get(term) ?? 0) + 1);
  const weights = new Map(Array.from(counts, ([term, count]) => [term, (2 * count) / (count + 1)]));
  const related = relatedTerms([...counts.keys()]);
  for (const other of [...related.values()].flat()) if (!weights.has(other)) weights.set(other, RELATED_WEIGHT);
  const unknown = [...counts.keys()].filter((term) => frequencyOf(segments, term) === 0 && !related.has(term));
  // In a long text, an unknown word is more likely a name than a typo, and the other words carry the query.
  if (counts.size - unknown.length > 12) return weights;
  for (const term of unknown.slice(0, MOST_CORRECTIONS)) {
    const guess = correctionOf(segments, term);
    if (guess !== undefined && !counts.has(guess)) weights.set(guess, GUESS_WEIGHT);
  }
  return weights;
}

/** Near 1 for a word that some skills are about, and low for one that skills only mention in passing. */
function topicality(segments: readonly Segment[], term: string): number {
  let [sum, squares] = [0, 0];
  for (const segment of segments) {
    const [start, end] = postingsOf(segment, term);
    for (let at = start; at < end; at++) {
      const impact = segment.impacts[at] as number;
      sum += impact;
      squares += impact * impact;
    }
  }
  return squares / sum / 255;
}
