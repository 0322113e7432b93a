import { termsOf } from './terms.ts';

export interface SearchDocument {
  id: string;
  tags: readonly string[];
  description: string;
  body: string;
}

/** An inverted index of some documents, as flat arrays that are quick to store and to load. */
export interface Segment {
  size: number;
  /** Sorted. The postings of term `n` run from `starts[n]` to `starts[n + 1]`. */
  terms: string[];
  starts: Uint32Array;
  documents: Uint16Array;
  /** The part of a BM25 score that does not depend on the other documents, scaled to a byte. */
  impacts: Uint8Array;
  /** A factor for each document. It is low for one with many topics, since that matches every long query a little. */
  focus: Float32Array;
}

/** BM25F. Fixed typical lengths stand in for a collection's averages, so that segments can be built apart. */
const FIELDS = [
  {
    text: ({ id, tags }: SearchDocument): string => `${id} ${tags.join(' ')}`,
    weight: 5,
    typical: 3,
    b: 0.4,
  },
  { text: ({ description }: SearchDocument): string => description, weight: 4, typical: 28, b: 0.5 },
  { text: ({ body }: SearchDocument): string => body.slice(0, 30_000), weight: 1, typical: 800, b: 0.9 },
];
const SATURATION = 3;
const TYPICAL_BREADTH = 100;
const FOCUS_POWER = 0.25;

interface Tally {
  /** Each as `document << 8 | impact`. */
  postings: number[];
  /** In the document being added. */
  frequency: number;
}

export class SegmentBuilder {
  private readonly tallies = new Map<string, Tally>();
  private readonly focus: number[] = [];
  private total = 0;

  add(document: SearchDocument): void {
    const present: Tally[] = [];
    for (const { text, weight, typical, b } of FIELDS) {
      const terms = termsOf(text(document));
      const each = weight / (1 - b + (b * terms.length) / typical);
      for (const term of terms) {
        const tally = this.tallies.get(term) ?? this.newTally(term);
        if (tally.frequency === 0) present.push(tally);
        tally.frequency += each;
      }
    }
    let breadth = 0;
    for (const tally of present) {
      const impact = tally.frequency / (tally.frequency + SATURATION);
      breadth += impact;
      tally.postings.push((this.focus.length << 8) | Math.ceil(255 * impact));
      tally.frequency = 0;
    }
    this.total += present.length;
    this.focus.push((TYPICAL_BREADTH / Math.max(breadth, 10)) ** FOCUS_POWER);
  }

  build(): Segment {
    const terms = [...this.tallies.keys()].sort();
    const starts = new Uint32Array(terms.length + 1);
    const [documents, impacts] = [new Uint16Array(this.total), new Uint8Array(this.total)];
    let at = 0;
    for (const [position, term] of terms.entries()) {
      for (const posting of this.tallies.get(term)?.postings ?? []) {
        documents[at] = posting >> 8;
        impacts[at++] = posting & 0xff;
      }
      starts[position + 1] = at;
    }
    return { size: this.focus.length, terms, starts, documents, impacts, focus: Float32Array.from(this.focus) };
  }

  private newTally(term: string): Tally {
    const tally = { postings: [], frequency: 0 };
    this.tallies.set(term, tally);
    return tally;
  }
}

/** The position of the first term that does not sort before `term`. */
export function lowerBound({ terms }: Segment, term: string): number {
  let [low, high] = [0, terms.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((terms[middle] as string) < term) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function postingsOf(segment: Segment, term: string): [start: number, end: number] {
  const position = lowerBound(segment, term);
  return segment.terms[position] === term
    ? [segment.starts[position] as number, segment.starts[position + 1] as number]
    : [0, 0];
}

/** How many documents have the term. */
export function frequencyOf(segments: readonly Segment[], term: string): number {
  return segments.map((segment) => postingsOf(segment, term)).reduce((sum, [start, end]) => sum + end - start, 0);
}
