import { distance } from 'fastest-levenshtein';

const UNPRINTABLE =
  /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e01ef}]/gu;

/** Spells out control and invisible characters, so that a stranger's text cannot drive a terminal or hide. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function shorten(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function count(amount: number, noun: string): string {
  // `toLocaleString` would start ICU, which costs more than the rest of a short command.
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function listOf(names: readonly string[], most = 8, quote = '`'): string {
  const shown = names.slice(0, most).map((name) => quote + name + quote);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}

/** The known words that `typed` may have meant, closest first. */
export function nearest(typed: string, known: Iterable<string>, most = 3): string[] {
  const word = typed.toLowerCase().slice(0, 200);
  const tolerance = Math.max(2, Math.floor(word.length / 4));
  const near: { candidate: string; gap: number }[] = [];
  for (const candidate of new Set(known)) {
    const lower = candidate.toLowerCase();
    const gap = distance(word, lower);
    if (gap <= tolerance || (word.length > 2 && lower.includes(word))) near.push({ candidate, gap });
  }
  const isTypo = near.some(({ gap }) => gap <= tolerance);
  const closest = near.reduce((least, { gap }) => Math.min(least, gap), Number.POSITIVE_INFINITY);
  return near
    .filter(({ gap }) => !isTypo || gap === closest)
    .sort((a, b) => a.gap - b.gap)
    .slice(0, most)
    .map(({ candidate }) => candidate);
}

export function didYouMean(typed: string, known: Iterable<string>, otherwise: string): string {
  const near = nearest(typed, known);
  return near.length > 0 ? `did you mean ${near.map((word) => `\`${word}\``).join(' or ')}?` : otherwise;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
