import { isRecord } from '../../support/collections.ts';
import { unlessFailsWith } from '../../support/error.ts';
import { lineAt } from '../../support/text/wording.ts';
import { parseYaml } from '../../support/text/yaml.ts';

export interface FrontMatter {
  fields: Record<string, unknown>;
  body: string;
  /** The line of each key. */
  lines: Map<string, number>;
  /** Whether a strict YAML parser reads the same fields. */
  isPlainYaml: boolean;
}

interface Block {
  key: string;
  /** From the key to the next key. */
  text: string;
  value: string;
  line: number;
}

const KEY_LINE = /^([A-Za-z_][\w.-]*)[ \t]*:(?!\/\/)/;
const TEXT_KEYS = new Set(['name', 'description', 'argument-hint']);
/** A parse for each key is slow, so in broken front matter the keys past this many are kept as typed. */
const MOST_PARSED_ALONE = 100;

/** Reads front matter as its author meant it, YAML or not. Lines must end in `\n`. */
export function parseFrontMatter(text: string, file: string): FrontMatter | undefined {
  const opening = /^---[ \t]*\n/m.exec(text);
  if (!opening || !isPreamble(text.slice(0, opening.index))) return undefined;
  const start = opening.index + opening[0].length;
  const closing = /^---[ \t]*(\n|$)/m.exec(text.slice(start));
  if (!closing) return undefined;

  const yaml = text.slice(start, start + closing.index);
  const blocks = splitIntoBlocks(yaml, lineAt(text, start));
  const strict = tryYaml(yaml, file);
  const fields = new Map(Object.entries(strict ?? {}));
  let isPlainYaml = strict !== undefined && opening.index === 0;
  for (const [index, block] of blocks.entries()) {
    const parsed = strict ?? (index < MOST_PARSED_ALONE ? tryYaml(block.text, file) : undefined);
    const value = parsed && Object.hasOwn(parsed, block.key) ? parsed[block.key] : undefined;
    if (value === undefined && strict) continue;
    const misread = value === undefined || isMisread(block, value);
    fields.set(block.key, misread ? asTyped(block.value) : value);
    if (misread && block.key !== 'argument-hint') isPlainYaml = false;
  }
  return {
    fields: Object.fromEntries(fields),
    body: text.slice(start + closing.index + closing[0].length),
    lines: new Map(blocks.map(({ key, line }) => [key.toLowerCase(), line])),
    isPlainYaml,
  };
}

/** Blank lines and comments may come first. */
function isPreamble(text: string): boolean {
  const [first = '', ...commented] = text.split('<!--');
  const outside = [first, ...commented.map((part) => part.split('-->').slice(1).join(''))].join('');
  return outside.split('\n').every((line) => /^\s*(#|$)/.test(line));
}

function tryYaml(text: string, file: string): Record<string, unknown> | undefined {
  const value = unlessFailsWith(['BAD_SKILL'], () => parseYaml({ text, file, code: 'BAD_SKILL' }));
  return isRecord(value) ? value : undefined;
}

function splitIntoBlocks(yaml: string, firstLine: number): Block[] {
  const lines = yaml.split('\n');
  const lastEndingIn = (quote: string): number => lines.findLastIndex((line) => line.trimEnd().endsWith(quote));
  const lastClosing = new Map(['"', "'"].map((quote) => [quote, lastEndingIn(quote)]));
  const blocks: Block[] = [];
  let openQuote: string | undefined;
  for (const [index, line] of lines.entries()) {
    const match = openQuote ? null : KEY_LINE.exec(line);
    const last = blocks.at(-1);
    if (match?.[1]) {
      const value = line.slice(match[0].length).trim();
      const quote = value.charAt(0);
      const closesLater = value.length > 2 && (lastClosing.get(quote) ?? -1) > index;
      if (closesLater && !value.replaceAll(`\\${quote}`, '').replaceAll("''", '').includes(quote, 1)) openQuote = quote;
      blocks.push({ key: match[1], text: line, value, line: firstLine + index });
    } else if (last) {
      last.text += `\n${line}`;
      last.value += `\n${line}`;
      if (openQuote && line.trimEnd().endsWith(openQuote)) openQuote = undefined;
    }
  }
  return blocks;
}

/** Valid YAML that says something else: `issue #12` as a comment, `{{x}}` as a map, `[file]` as a list. */
function isMisread({ key, value: typed }: Block, value: unknown): boolean {
  if (typed.startsWith('{{')) return true;
  if (TEXT_KEYS.has(key.toLowerCase()) && typeof value === 'object' && value !== null) return true;
  if (typeof value !== 'string' || /^\s*["'|>&*!]/.test(typed)) return false;
  return /[ \t]#\S/.test(typed) && asTyped(typed) !== value;
}

function asTyped(typed: string): string {
  const lines = typed.split('\n').map((line) => line.trim());
  const joined = lines.filter(Boolean).join(' ');
  const quote = joined.charAt(0);
  if (/["']/.test(quote) && joined.length > 1 && joined.endsWith(quote)) {
    return joined.slice(1, -1).replaceAll(quote === '"' ? '\\"' : "''", quote);
  }
  return lines
    .filter((line, index) => index === 0 || !line.startsWith('#'))
    .map((line) => line.replace(/[ \t]#([ \t].*)?$/s, '').trimEnd())
    .filter((line, index) => line !== '' && !(index === 0 && /^[|>][+-]?$/.test(line)))
    .join(' ');
}
