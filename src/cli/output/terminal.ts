import fs from 'node:fs';
import { styleText } from 'node:util';
import type { ScopeOptions } from '../../project/project.ts';
import { hasCode } from '../../support/error.ts';
import { printable } from '../../support/text/wording.ts';
import { scopedHint } from './scoped-hint.ts';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Text is made printable before it is styled, so a stranger's text can never carry an escape of its own. */
export type Part = string | { style: Style; text: string };

const styled =
  (style: Style) =>
  (text: string): Part => ({ style, text });
export const [bold, dim, red, green, yellow, cyan] = [
  styled('bold'),
  styled('dim'),
  styled('red'),
  styled('green'),
  styled('yellow'),
  styled('cyan'),
];

/** Data goes to stdout; progress, warnings and errors to stderr. */
export class Terminal {
  readonly isInteractive = isatty(2) && isatty(0);
  private readonly env: NodeJS.ProcessEnv;
  private readonly opened = new Set<NodeJS.WriteStream>();
  private status = '';
  /** Why data could not be written. A reader that has gone away is no failure. */
  failure: unknown;
  /** The scope that the command was given, which its hints must keep. */
  scope: ScopeOptions = {};

  constructor(env: NodeJS.ProcessEnv) {
    this.env = env;
  }

  /** The width of the window; nothing when stdout is piped. */
  get columns(): number | undefined {
    return isatty(1) ? this.stream(1).columns || 80 : undefined;
  }

  get errorWidth(): number | undefined {
    return isatty(2) ? this.stream(2).columns || 80 : undefined;
  }

  get hasColour(): boolean {
    return this.isColoured(1);
  }

  get proseWidth(): number {
    return Math.min(this.columns ?? 100, 100);
  }

  print(...parts: Part[]): void {
    this.printLines([parts]);
  }

  printLines(lines: readonly Part[][]): void {
    this.write(1, render(lines, this.hasColour));
  }

  printError(...parts: Part[]): void {
    this.write(2, render([parts], this.isColoured(2)));
  }

  json(value: unknown): void {
    const scoped = (key: string, field: unknown): unknown =>
      key === 'hint' && typeof field === 'string' ? scopedHint(field, this.scope) : field;
    const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    this.write(
      1,
      `${JSON.stringify(value, this.scope.global || this.scope.project ? scoped : undefined, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escape)}\n`,
    );
  }

  /** One line that the next output replaces. The cursor waits at its start, where a prompt of git's can cover it. */
  showStatus(text: string): void {
    if (!isatty(2) || this.env.TERM === 'dumb' || text === this.status) return;
    this.status = text;
    const stream = this.stream(2);
    stream.write(`\x1b[2K${printable(text).slice(0, (stream.columns || 80) - 1)}\r`);
  }

  async flush(): Promise<void> {
    await Promise.all(Array.from(this.opened, (stream) => new Promise((resolve) => stream.write('', resolve))));
    // A stream reports a failure a turn later.
    if (this.opened.size > 0) await new Promise(setImmediate);
  }

  private write(descriptor: 1 | 2, text: string): void {
    if (this.status !== '') this.showStatus('');
    if (text === '') return;
    // A server's stderr may never be read, and must not block it.
    const rest = descriptor === 2 || isatty(1) || this.opened.size > 0 ? text : this.writeAtOnce(text);
    if (rest.length > 0) this.stream(descriptor).write(rest);
  }

  /** Node's streams take longer to load than most commands to print. Returns what a full pipe would not take. */
  private writeAtOnce(text: string): Buffer {
    const bytes = Buffer.from(text);
    try {
      return bytes.subarray(fs.writeSync(1, bytes));
    } catch (error) {
      if (hasCode(error, 'EAGAIN')) return bytes;
      this.noteFailure(error);
      return Buffer.alloc(0);
    }
  }

  private noteFailure(error: unknown): void {
    if (!hasCode(error, 'EPIPE', 'EOF', 'ECONNRESET', 'ERR_STREAM_DESTROYED')) this.failure ??= error;
  }

  /** Opened on first use, since that takes milliseconds. */
  private stream(descriptor: 1 | 2): NodeJS.WriteStream {
    const stream = descriptor === 1 ? process.stdout : process.stderr;
    if (!this.opened.has(stream))
      this.opened.add(stream.on('error', (error) => descriptor === 1 && this.noteFailure(error)));
    return stream;
  }

  private isColoured(descriptor: 1 | 2): boolean {
    return isatty(descriptor) && !this.env.NO_COLOR && this.env.TERM !== 'dumb';
  }
}

function isatty(descriptor: number): boolean {
  const mayBe = process.platform === 'win32' || fs.fstatSync(descriptor).isCharacterDevice();
  return mayBe && process.getBuiltinModule('node:tty').isatty(descriptor);
}

export function textOf(part: Part): string {
  return typeof part === 'string' ? part : part.text;
}

function render(lines: readonly Part[][], hasColour: boolean): string {
  const show = hasColour ? coloured : textOf;
  const text = lines.map((parts) => `${parts.reduce<string>((line, part) => line + show(part), '')}\n`).join('');
  return hasColour ? text : printable(text);
}

function coloured(part: Part): string {
  const text = printable(textOf(part));
  return typeof part === 'string' ? text : styleText(part.style, text, { validateStream: false });
}
