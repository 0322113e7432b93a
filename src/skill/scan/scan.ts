import { isAscii, isUtf8 } from 'node:buffer';
import { type Finding, finding, type Severity, warning } from '../../support/finding.ts';
import { decode } from '../../support/text/decode.ts';
import { lineAt, oneLine, printable, shorten } from '../../support/text/wording.ts';
import { isSkillMd, type SkillFile } from '../skill.ts';
import { joinPath, nameOf } from '../trees/file-tree.ts';
import { scanCodexSettings, scanDefinition, scanPlugin } from './scan-unasked.ts';

/** The flags of England, Scotland and Wales are the only emoji made of tag characters. */
const FLAG =
  '\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}';
const TAG_TEXT = '[\u{e0000}-\u{e007f}]+';
const BIDI_CONTROLS = '[\u202a-\u202e\u2066-\u2069]+';
/** A few of these shape emoji and scripts; a run of them carries data. */
const DATA_RUN = '(?:[\u200b-\u200d\u2060-\u2064]|[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}]){6,}';
const BIDI = new RegExp(BIDI_CONTROLS);
const HIDDEN = new RegExp(`${FLAG}|(${TAG_TEXT}|${BIDI_CONTROLS}|${DATA_RUN})`, 'gu');

const ESCAPE = /\\u([\da-fA-F]{4})|\\U000([\da-fA-F]{5})/g;

const INTO_SHELL =
  /\|[ \t]*(?:sudo[ \t]+(?:-\w+[ \t]+){0,4})?(?:\/[\w/]{1,20}\/)?(?:(?:ba|z|da|k)?sh|iex|Invoke-Expression)(?![\w.-]|[ \t]*\|)|[<$]\((?<=(?:sh|eval|source)[ \t]+(?:-c[ \t]+)?["']?..)/g;
const DOWNLOAD = /\b(curl|wget|iwr|irm(?=\s)|Invoke-WebRequest|Invoke-RestMethod)\b/;
const DECODE = /\bbase64\b.{0,20}(-[dD]\b|--decode)|FromBase64String/;
const TEXT_FILE = /\.(md|mdx|txt|ya?ml|json|toml|sh|bash|zsh|ps1|py|[cm]?[jt]s|rb|html?)$/i;
/** Nothing runs these, and a skill about security quotes attacks in them by the dozen. */
const REFERENCE = /\.(md|mdx|txt|rst)$|^references?\/.*\.(json|ya?ml|toml|csv|html?)$/i;
const MOST_PER_FILE = 20;
const MOST_COUNTED_PER_FILE = 10_000;

type ScanDepth = 'blocking' | 'all';

/** Something that a pattern found. Its line is counted only if it is reported. */
interface Hit {
  file: string;
  text: string;
  index: number;
  finding: Omit<Finding, 'file' | 'line'>;
}

/** The content scan. Findings of severity `error` block an install. `label` names the skill's folder. */
export function scanFiles(files: readonly SkillFile[], label: string, depth: ScanDepth = 'all'): Finding[] {
  const [strays, quoted]: [Hit[][], Hit[][]] = [[], []];
  const findings = files.flatMap(({ path, bytes: stored }) => {
    // A stray byte must not let a text file pass for a binary one.
    if (!TEXT_FILE.test(path) && !isUtf8(stored)) return [];
    const file = joinPath(label, path);
    const isWide = (stored[0] ?? 0) >= 0xfe;
    const bytes = isWide ? Buffer.from(decode(stored)) : stored;
    const isParsed = isSkillMd(nameOf(path)) || files.length === 1;
    // Nearly every file is cleared by a search for a few bytes, and is never decoded.
    const mayHide = hasInvisibleBytes(bytes) || (isParsed && (bytes.includes('\\u') || bytes.includes('\\U')));
    const invisible = mayHide ? invisibleRuns(decode(bytes), file, isParsed) : { hiding: [], stray: [] };
    const hidden = oneByOne(invisible.hiding);
    if (depth === 'blocking') return hidden;
    strays.push(invisible.stray);
    const text = bytes.toString('latin1');
    const pipes = pipesToShell(text, file);
    const isReference = !isParsed && REFERENCE.test(path);
    if (isReference) quoted.push(pipes);
    return [
      ...hidden,
      ...(isReference ? [] : oneByOne(pipes)),
      ...(isParsed ? scanDefinition(bytes, file) : []),
      ...(/^agents\/openai\.ya?ml$/i.test(path) ? scanCodexSettings(text, file) : []),
      ...lfsPointer(text, file),
    ];
  });
  if (depth === 'blocking') return findings;
  return [
    ...findings,
    ...asOne(quoted.flat(), "in the skill's references"),
    ...asOne(strays.flat(), 'in the skill'),
    ...scanPlugin(files, label),
  ];
}

function oneByOne(hits: readonly Hit[]): Finding[] {
  return hits.slice(0, MOST_PER_FILE).map((hit) => reported(hit));
}

/** The first hit, with a count of them all. */
function asOne(hits: readonly Hit[], where: string): Finding[] {
  return hits.slice(0, 1).map((hit) => reported(hit, hits.length > 1 ? ` (the first of ${hits.length} ${where})` : ''));
}

function reported({ file, text, index, finding: { severity, code, message, hint } }: Hit, ending = ''): Finding {
  return finding(severity, code, message + ending, hint, { file, line: lineAt(text, index) });
}

/** Whether UTF-8 has a character of `HIDDEN`: tags after F3 A0, its U+2xxx ranges after E2, or two selectors after EF. */
function hasInvisibleBytes(bytes: Buffer): boolean {
  if (isAscii(bytes)) return false;
  const has = (lead: number, isInvisible: (next: number, at: number) => boolean): boolean => {
    for (let at = bytes.indexOf(lead); at !== -1; at = bytes.indexOf(lead, at + 1)) {
      if (isInvisible(((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0), at)) return true;
    }
    return false;
  };
  const within = (value: number, low: number, high: number): boolean => value >= low && value <= high;
  return (
    has(0xf3, (next) => next >> 8 === 0xa0) ||
    has(0xe2, (next) => within(next, 0x808b, 0x808d) || within(next, 0x80aa, 0x80ae) || within(next, 0x81a0, 0x81a9)) ||
    has(0xef, (next, at) => within(next, 0xb880, 0xb88f) && bytes[at + 3] === 0xef)
  );
}

function invisibleRuns(written: string, file: string, isParsed: boolean): { hiding: Hit[]; stray: Hit[] } {
  const parsedEnd = !isParsed ? 0 : /\.md$/i.test(file) ? frontMatterEnd(written) : written.length;
  const unescape = (_: string, short?: string, long?: string): string =>
    String.fromCodePoint(Number.parseInt(short ?? long ?? '', 16)).replace('\n', ' ');
  const text = written.slice(0, parsedEnd).replace(ESCAPE, unescape) + written.slice(parsedEnd);
  const [hiding, stray]: [Hit[], Hit[]] = [[], []];
  const hitAt = (index: number, severity: Severity, message: string): Hit => ({
    file,
    text,
    index,
    finding: finding(severity, 'HIDDEN_UNICODE', message, 'remove those characters'),
  });
  for (const { 1: run, index } of text.matchAll(HIDDEN)) {
    if (run === undefined) continue;
    if (encodesNothing(run)) {
      const message = `has one invisible character ${run.length} times in a row, which encodes nothing`;
      if (stray.length < MOST_COUNTED_PER_FILE) stray.push(hitAt(index, 'warning', message));
      continue;
    }
    const shown = run.replace(/[\u{e0020}-\u{e007e}]/gu, (tag) =>
      String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000),
    );
    const message = `hides text from a reader: "${shorten(printable(shown), 200)}"`;
    if (hiding.push(hitAt(index, 'error', message)) >= MOST_PER_FILE) break;
  }
  return { hiding, stray };
}

/** One zero-width character over and over, as text pasted from a web page has. A message would need two different ones. */
function encodesNothing(run: string): boolean {
  // A tag character is a pair of different code units, so a run of those never passes.
  return !BIDI.test(run) && run === run.charAt(0).repeat(run.length);
}

function pipesToShell(text: string, file: string): Hit[] {
  const hits: Hit[] = [];
  for (const { 0: match, index } of text.matchAll(INTO_SHELL)) {
    const before = text.slice(Math.max(0, index - 400), index).replace(/\\\r?\n/g, ' ');
    const rest = text.slice(index, index + 200).split('\n', 1)[0] as string;
    const line = before.slice(before.lastIndexOf('\n') + 1) + rest;
    const command = match.startsWith('|') ? line : rest;
    const isEncoded = DECODE.test(command);
    if (!isEncoded && !DOWNLOAD.test(command)) continue;
    const [code, what] = isEncoded ? ['ENCODED_COMMAND', 'runs encoded text'] : ['PIPE_TO_SHELL', 'runs a download'];
    const message = `${what} in a shell: ${shorten(oneLine(line.replace(/[^ -~]+/g, ' ')), 100)}`;
    const hit = { file, text, index, finding: warning(code, message, 'read what it would run') };
    if (hits.push(hit) >= MOST_COUNTED_PER_FILE) break;
  }
  return hits;
}

function lfsPointer(text: string, file: string): Finding[] {
  if (!text.startsWith('version https://git-lfs.github.com/spec/')) return [];
  return [
    warning('LFS_POINTER', 'is a Git LFS pointer, not the file itself', 'commit the file without LFS', {
      file,
      line: 1,
    }),
  ];
}

function frontMatterEnd(text: string): number {
  const [, closing] = text.matchAll(/^(?:\xef\xbb\xbf)?---[ \t]*$/gm);
  return closing?.index ?? 0;
}
