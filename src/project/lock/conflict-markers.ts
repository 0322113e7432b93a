import { lineAt } from '../../support/text/wording.ts';

const MARKER = /^(<{7}|\|{7}|>{7})(?:[ \t\r]|$)|^(={7})\r?$/m;

export function firstConflictLine(text: string): number | undefined {
  const index = text.search(MARKER);
  return index === -1 ? undefined : lineAt(text, index);
}

export function countMarkers(text: string): number {
  return text.match(new RegExp(MARKER, 'gm'))?.length ?? 0;
}

/**
 * Both versions of a file that git could not merge, or nothing if the markers do not pair up. With `blank`, the lines
 * that a version lacks become empty ones, so that line numbers stay true.
 */
export function splitConflict(text: string, others: 'blank' | 'drop'): [ours: string, theirs: string] | undefined {
  const follows: Record<string, string> = { '<': '>', '|': '<', '=': '<|', '>': '=' };
  const gap = others === 'blank' ? [''] : [];
  const ours: string[] = [];
  const theirs: string[] = [];
  let last = '>';
  for (const line of text.split('\n')) {
    const marker = MARKER.exec(line)?.index === 0 ? line.charAt(0) : undefined;
    if (marker && !follows[marker]?.includes(last)) return undefined;
    last = marker ?? last;
    ours.push(...(!marker && '<>'.includes(last) ? [line] : gap));
    theirs.push(...(!marker && '=>'.includes(last) ? [line] : gap));
  }
  return last === '>' ? [ours.join('\n'), theirs.join('\n')] : undefined;
}
