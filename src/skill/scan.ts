import { isAscii, isUtf8 } from 'node:buffer';
import { decode } from '../support/decode.ts';
import { type Finding, finding, warning } from '../support/finding.ts';
import { lineAt, oneLine, printable, shorten } from '../support/wording.ts';
import { joinPath } from './file-tree.ts';
import { isSkillMd, type SkillFile } from './skill.ts';

/** The flags of England, Scotland and Wales are the only emoji made of tag characters. */
const FLAG =
  '\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}';
const TAG_TEXT = '[\u{e0000}-\u{e007f}]+';
const BIDI_CONTROLS = '[\u202a-\u202e\u2066-\u2069]+';
/** A few of these shape emoji and scripts; a run of them carries data. */
const DATA_RUN = '(?:[\u200b-\u200d\u2060-\u2064]|[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}]){6,}';
const HIDDEN = new RegExp(`${FLAG}|(${TAG_TEXT}|${BIDI_CONTROLS}|${DATA_RUN})`, 'gu');

const ESCAPE = /\\u([\da-fA-F]{4})|\\U000([\da-fA-F]{5})/g;

const INTO_SHELL =
  /\|[ \t]*(?:sudo[ \t]+(?:-\w+[ \t]+){0,4})?(?:\/[\w/]{1,20}\/)?(?:(?:ba|z|da|k)?sh|iex|Invoke-Expression)(?![\w.-]|[ \t]*\|)|[<$]\((?<=(?:sh|eval|source)[ \t]+(?:-c[ \t]+)?["']?..)/g;
const DOWNLOAD = /\b(curl|wget|iwr|irm(?=\s)|Invoke-WebRequest|Invoke-RestMethod)\b/;
const DECODE = /\bbase64\b.{0,20}(-[dD]\b|--decode)|FromBase64String/;
const TEXT_FILE = /\.(md|mdx|txt|ya?ml|json|toml|sh|bash|zsh|ps1|py|[cm]?[jt]s|rb|html?)$/i;
const MOST_PER_FILE = 20;

type ScanDepth = 'blocking' | 'all';

/** The content scan. Findings of severity `error` block an install. `label` names the skill's folder. */
export function scanFiles(files: readonly SkillFile[], label: string, depth: ScanDepth = 'all'): Finding[] {
  return files.flatMap(({ path, bytes: stored }) => {
    // A stray byte must not let a text file pass for a binary one.
    if (!TEXT_FILE.test(path) && !isUtf8(stored)) return [];
    const file = joinPath(label, path);
    const isWide = (stored[0] ?? 0) >= 0xfe;
    const bytes = isWide ? Buffer.from(decode(stored)) : stored;
    const isParsed = isSkillMd(path) || files.length === 1;
    // Nearly every file is cleared by a search for a few bytes, and is never decoded.
    const mayHide = hasInvisibleBytes(bytes) || (isParsed && (bytes.includes('\\u') || bytes.includes('\\U')));
    const hidden = mayHide ? hiddenUnicode(decode(bytes), file, isParsed) : [];
    if (depth === 'blocking') return hidden;
    const text = bytes.toString('latin1');
    return [
      ...hidden,
      ...pipesToShell(text, file),
      ...(isSkillMd(path) ? hooks(text, file) : []),
      ...lfsPointer(text, file),
    ];
  });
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

function hiddenUnicode(written: string, file: string, isParsed: boolean): Finding[] {
  const parsedEnd = !isParsed ? 0 : /\.md$/i.test(file) ? frontMatterEnd(written) : written.length;
  const unescape = (_: string, short?: string, long?: string): string =>
    String.fromCodePoint(Number.parseInt(short ?? long ?? '', 16)).replace('\n', ' ');
  const text = written.slice(0, parsedEnd).replace(ESCAPE, unescape) + written.slice(parsedEnd);
  const findings: Finding[] = [];
  for (const { 1: run, index } of text.matchAll(HIDDEN)) {
    if (run === undefined) continue;
    const shown = run.replace(/[\u{e0020}-\u{e007e}]/gu, (tag) =>
      String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000),
    );
    const message = `hides text from a reader: "${shorten(printable(shown), 200)}"`;
    const place = { file, line: lineAt(text, index) };
    if (findings.push(finding('error', 'HIDDEN_UNICODE', message, 'remove those characters', place)) >= MOST_PER_FILE)
      break;
  }
  return findings;
}

function pipesToShell(text: string, file: string): Finding[] {
  const findings: Finding[] = [];
  for (const { 0: match, index } of text.matchAll(INTO_SHELL)) {
    const before = text.slice(Math.max(0, index - 400), index).replace(/\\\r?\n/g, ' ');
    const rest = text.slice(index, index + 200).split('\n', 1)[0] as string;
    const line = before.slice(before.lastIndexOf('\n') + 1) + rest;
    const command = match.startsWith('|') ? line : rest;
    const isEncoded = DECODE.test(command);
    if (!isEncoded && !DOWNLOAD.test(command)) continue;
    const [code, what] = isEncoded ? ['ENCODED_COMMAND', 'runs encoded text'] : ['PIPE_TO_SHELL', 'runs a download'];
    const message = `${what} in a shell: ${shorten(oneLine(line.replace(/[^ -~]+/g, ' ')), 100)}`;
    const place = { file, line: lineAt(text, index) };
    if (findings.push(warning(code, message, 'read what it would run', place)) >= MOST_PER_FILE) break;
  }
  return findings;
}

function hooks(text: string, file: string): Finding[] {
  const index = text.slice(0, frontMatterEnd(text)).search(/^["']?hooks["']?[ \t]*:/im);
  if (index === -1) return [];
  const message = 'declares `hooks`, which some agents run without asking';
  return [warning('HOOKS', message, 'read the commands', { file, line: lineAt(text, index) })];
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
