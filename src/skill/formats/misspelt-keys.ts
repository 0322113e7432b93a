import { distance } from 'fastest-levenshtein';
import { fold } from './known-keys.ts';

/** Keys of a `SKILL.md` that some client acts on, so that a typo in one changes what the skill does. */
const ACTED_ON = [
  'name',
  'description',
  'license',
  'compatibility',
  'metadata',
  'allowed-tools',
  'disallowed-tools',
  'disable-model-invocation',
  'user-invocable',
  'argument-hint',
  'arguments',
  'when_to_use',
  'model',
  'effort',
  'context',
  'agent',
  'hooks',
  'paths',
  'shell',
  'tags',
  'version',
];

/** Keys in real use that only look like one of those. */
const LOOK_ALIKES = [
  'user-invokable',
  'when-to-use',
  'agents',
  'mode',
  'modes',
  'models',
  'path',
  'content',
  'contexts',
  'books',
  'game',
  'tabs',
];

/** The keys that are a typo for one that the front matter lacks. */
export function misspeltKeys(keys: readonly string[]): { key: string; meant: string }[] {
  const lacking = ACTED_ON.filter((known) => !keys.includes(known));
  return keys
    .filter((key) => !ACTED_ON.includes(key) && !LOOK_ALIKES.includes(key) && key.length < 40)
    .slice(0, 100)
    .flatMap((key) => {
      const meant = lacking.find((known) => isTypo(fold(key), fold(known)));
      return meant ? { key, meant } : [];
    });
}

/** Two edits turn a short word into another word, unless they only swap its letters. */
function isTypo(typed: string, known: string): boolean {
  const letters = (word: string): string => word.split('').sort().join('');
  const gap = distance(typed, known);
  return gap <= 1 || (gap === 2 && (known.length > 9 || letters(typed) === letters(known)));
}
