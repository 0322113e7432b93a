import { unique } from '../../support/collections.ts';
import { BUILT_IN_TAGS } from './layer-tags.ts';
import { highestFirst, type LayerConfig } from './layers.ts';

/** What is known of a skill when its layer is chosen. */
export interface LayerEvidence {
  id: string;
  description: string;
  /** Given by the author or the config. */
  tags: readonly string[];
  /** The folders above it in its source. */
  folders: readonly string[];
  /** The category, tags and keywords of its marketplace entry. */
  listedAs: readonly string[];
}

export interface Inference {
  layer: string;
  /** The tags that chose it. */
  from: string[];
}

const DEFAULT_LAYER = '02-workflows';

/** Chooses one layer for skills that must share it. */
export function inferLayer(skills: readonly LayerEvidence[], layers: readonly LayerConfig[]): Inference {
  const ranked = highestFirst(layers);
  const inferable = ranked.filter(isInferable);
  const filedUnder = inferable.find(({ name }) => skills.some(({ folders }) => folders.includes(name)));
  if (filedUnder) return { layer: filedUnder.name, from: [] };
  const fallback = (ranked.find(({ name }) => name === DEFAULT_LAYER) ?? ranked.at(-1))?.name ?? DEFAULT_LAYER;
  return (
    layerForTags(
      skills.flatMap(({ tags }) => tags),
      layers,
    ) ??
    bestSupported(skills, inferable) ?? { layer: fallback, from: [] }
  );
}

/** A layer with no tags is never inferred. */
export function isInferable(layer: LayerConfig): boolean {
  return vocabularyOf(layer).terms.size > 0;
}

/** The highest layer that has one of these tags. */
export function layerForTags(tags: readonly string[], layers: readonly LayerConfig[]): Inference | undefined {
  for (const layer of highestFirst(layers)) {
    const from = unique(tags.filter((tag) => vocabularyOf(layer).terms.has(termOf(wordsOf(tag)))));
    if (from.length > 0) return { layer: layer.name, from };
  }
  return undefined;
}

function bestSupported(skills: readonly LayerEvidence[], layers: readonly LayerConfig[]): Inference | undefined {
  const known = layers.map(vocabularyOf);
  const support = new Map<string, number>();
  for (const skill of skills) addSupport(support, skill, known);
  let best: (Inference & { score: number }) | undefined;
  for (const layer of layers) {
    const { terms } = vocabularyOf(layer);
    const matches: { tag: string; score: number }[] = [];
    for (const [term, weight] of support) {
      const match = terms.get(term);
      if (match) matches.push({ tag: match.tag, score: weight * match.strength });
    }
    const score = matches.reduce((sum, match) => sum + match.score, 0);
    if (score <= (best?.score ?? 0)) continue;
    const strongest = matches.sort((a, b) => b.score - a.score).slice(0, 3);
    best = { layer: layer.name, from: strongest.map(({ tag }) => tag), score };
  }
  return best && { layer: best.layer, from: best.from };
}

/** An id says most about a skill, and a description says less the longer it runs. */
function addSupport(
  support: Map<string, number>,
  { id, description, folders, listedAs }: LayerEvidence,
  known: readonly Vocabulary[],
): void {
  const count = (text: string, weightAt: (position: number) => number): void => {
    const words = wordsOf(text).slice(0, 80);
    const seen = new Set<string>();
    words.forEach((word, position) => {
      if (!known.some(({ firstWords }) => firstWords.has(word))) return;
      for (const term of [word, `${word}-${words[position + 1]}`]) {
        if (!seen.has(term)) support.set(term, (support.get(term) ?? 0) + weightAt(position));
        seen.add(term);
      }
    });
  };
  count(id, () => 3);
  count(folders.filter((folder) => !/^\.?(skills|plugins)$/.test(folder)).join(' '), () => 1);
  count(listedAs.join(' '), () => 0.5);
  count(description, (position) => 1.5 / (1 + position / 12));
}

interface Vocabulary {
  terms: ReadonlyMap<string, { tag: string; strength: number }>;
  /** Most words begin no term, and are passed over at once. */
  firstWords: ReadonlySet<string | undefined>;
}

const vocabularies = new WeakMap<LayerConfig, Vocabulary>();

function vocabularyOf(layer: LayerConfig): Vocabulary {
  let vocabulary = vocabularies.get(layer);
  if (!vocabulary) {
    const groups = layer.tags ? [{ strength: 2, tags: layer.tags }] : (BUILT_IN_TAGS.get(layer.name) ?? []);
    const terms = new Map(
      groups.flatMap(({ strength, tags }) => tags.map((tag) => [termOf(wordsOf(tag)), { tag, strength }])),
    );
    vocabulary = { terms, firstWords: new Set(Array.from(terms.keys(), (term) => term.split('-')[0])) };
    vocabularies.set(layer, vocabulary);
  }
  return vocabulary;
}

function termOf(words: readonly string[]): string {
  return words.join('-');
}

/** Lower case and singular, so that `Tests` meets `test`. */
function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[^a-z0-9+#\u00c0-\u1fff\u3040-\uffff]+/)
    .filter(Boolean)
    .map((word) => (word.length > 3 && word.endsWith('s') && !word.endsWith('ss') ? word.slice(0, -1) : word));
}
