import { SkillCentralError } from '../../src/support/error.ts';
import { seeded } from './random.ts';

/** No parser needs this long for an input of the sizes below, unless it takes quadratic time or worse. */
const HANG_MS = 2000;
const LONGEST = 200_000;
const MOST_KEPT = 2000;

/**
 * Mutates the samples, and keeps each input that gives a new kind of result to mutate it further. It stops after
 * `inputs` of them or, if that is given, `seconds`. Returns what crashed or hung.
 */
export function fuzz({ parse, samples, pieces }, { inputs, seconds, seed = 1 }) {
  const random = seeded(seed * 7919);
  const corpus = [...samples];
  const seen = new Set();
  const splice = (text, insertion, most = 0) => {
    const at = random.below(text.length + 1);
    return text.slice(0, at) + insertion + text.slice(at + random.below(most + 1));
  };
  const part = (text) => text.slice(random.below(text.length)).slice(0, 1 + random.below(30));
  const run = (text) => text.repeat(random() < 0.002 ? LONGEST / (text.length || 1) : 2 + random.below(6));
  const mutations = [
    (text) => splice(text, random.pick(pieces)),
    (text) => splice(text, random.pick(pieces), 8),
    (text) => splice(text, '', 20),
    (text) => splice(text, String.fromCharCode(random.below(random() < 0.9 ? 256 : 65_536)), 1),
    (text) => splice(text, part(random.pick(corpus))),
    (text) => splice(text, run(random.pick(pieces) + random.pick(['', ...pieces]))),
    (text) => splice(text, run(part(text))),
    (text) => text.slice(0, random.below(text.length + 1)),
  ];

  const failures = [];
  const end = seconds && Date.now() + 1000 * seconds;
  let tried = 0;
  for (; failures.length < 5 && (end ? Date.now() < end : tried < inputs); tried++) {
    let input = random.pick(corpus);
    for (let rounds = 1 + random.below(4); rounds > 0; rounds--)
      input = random
        .pick(mutations)(input)
        .slice(0, 2 * LONGEST);
    const before = process.cpuUsage();
    let result;
    try {
      result = JSON.stringify(parse(input));
    } catch (error) {
      if (!(error instanceof SkillCentralError)) failures.push({ input: shortened(input), error: error.stack });
      result = error.message;
    }
    if (end && process.cpuUsage(before).user > 1000 * HANG_MS)
      failures.push({ input: shortened(input), error: 'hang' });
    const shape = String(result)
      .slice(0, 300)
      .replace(/[^{}[\]:,"]+/g, (word) => word.charAt(0));
    if (input.length > 2000 || seen.has(shape)) continue;
    if (seen.size > 100 * MOST_KEPT) seen.clear();
    seen.add(shape);
    corpus[corpus.length < MOST_KEPT ? corpus.length : samples.length + random.below(MOST_KEPT - samples.length)] =
      input;
  }
  return { tried, failures };
}

/** Spells a long run as its piece and a count. */
function shortened(input) {
  return input
    .replace(/([^]{1,40}?)\1{50,}/g, (run, piece) => `«${piece}»×${run.length / piece.length}`)
    .slice(0, 3000);
}
