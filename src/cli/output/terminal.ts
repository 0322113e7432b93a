import fs from 'node:fs';
import { styleText } from 'node:util';
import type { ScopeOptions } from '../../project/project.ts';
import { hasCode } from '../../support/error.ts';
import { shellWord } from '../../support/text/shell-word.ts';
import { printable } from '../../support/text/wording.ts';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Text is made printable before it is styled, so a stranger's text can never carry an escape of its own. */
export type Part = string | { style: Style; text: string };

function styled(style: Style): (text: string) => Part {
  return (text) => ({ style, text });
}

export const bold = styled('bold');
export const dim = styled('dim');
export const red = styled('red');
export const green = styled('green');
export const yellow = styled('yellow');
export const cyan = styled('cyan');

/** Data goes to stdout; progress, warnings and errors to stderr. */
export class Terminal {
  readonly isInteractive = isatty(2) && isatty(0);
  private readonly opened = new Set<NodeJS.WriteStream>();
  private status = '';
  /** Why stdout could not be written. A closed pipe, as after `| head`, does not count. */
  failure: unknown;
  /** The scope that the command was given, which its hints must keep. */
  scope: ScopeOptions = {};

  /** The width of the window; nothing when stdout is piped. */
  get columns(): number | undefined {
    return isatty(1) ? this.stream(1).columns || 80 : undefined;
  }

  get errorWidth(): number | undefined {
    return isatty(2) ? this.stream(2).columns || 80 : undefined;
  }

  get proseWidth(): number {
    return Math.min(this.columns ?? 100, 100);
  }

  print(...parts: Part[]): void {
    this.printLines([parts]);
  }

  printLines(lines: readonly Part[][]): void {
    this.write(1, render(lines, this.isColoured(1)));
  }

  printError(...parts: Part[]): void {
    this.write(2, render([parts], this.isColoured(2)));
  }

  json(value: unknown): void {
    const scoped = (key: string, field: unknown): unknown =>
      key === 'hint' && typeof field === 'string' ? this.scopedHint(field) : field;
    const text = JSON.stringify(value, this.scope.global || this.scope.project ? scoped : undefined, 2);
    const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    // JSON allows these control and direction characters as they are, but they could drive a terminal.
    this.write(1, `${text.replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escape)}\n`);
  }

  /** Adds the user's `--global` or `--project` to each command in a hint, so that it acts on the same scope when pasted. */
  scopedHint(hint: string): string {
    const { global, project } = this.scope;
    const option = global ? '--global' : project === undefined ? undefined : `--project ${shellWord(project)}`;
    if (!option) return hint;
    return hint.replace(/`(skill-central [a-z][^`]*)`/g, (whole, command: string) =>
      / --(global|project|help)\b/.test(command) ? whole : `\`${command} ${option}\``,
    );
  }

  /** One line that the next output replaces. The cursor stays at its start, so that git's password prompt overwrites it. */
  showStatus(text: string): void {
    if (!isatty(2) || process.env.TERM === 'dumb' || text === this.status) return;
    this.status = text;
    const stream = this.stream(2);
    stream.write(`\x1b[2K${printable(text).slice(0, (stream.columns || 80) - 1)}\r`);
  }

  async flush(): Promise<void> {
    await Promise.all(Array.from(this.opened, (stream) => new Promise((resolve) => stream.write('', resolve))));
    // A stream reports a failed write in the next turn of the event loop.
    if (this.opened.size > 0) await new Promise(setImmediate);
  }

  private write(descriptor: 1 | 2, text: string): void {
    if (this.status !== '') this.showStatus('');
    if (text === '') return;
    // stderr always goes through its stream: a server's may never be read, and a direct write would block.
    const rest = descriptor === 2 || isatty(1) || this.opened.size > 0 ? text : this.writeAtOnce(text);
    if (rest.length > 0) this.stream(descriptor).write(rest);
  }

  /** Writes without Node's streams, which take longer to load than most output to print. Returns what did not fit. */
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

  /** Opens a stream when it is first needed, and notes it for `flush`. */
  private stream(descriptor: 1 | 2): NodeJS.WriteStream {
    const stream = descriptor === 1 ? process.stdout : process.stderr;
    if (!this.opened.has(stream))
      this.opened.add(stream.on('error', (error) => descriptor === 1 && this.noteFailure(error)));
    return stream;
  }

  private isColoured(descriptor: 1 | 2): boolean {
    return isatty(descriptor) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  }
}

/** `node:tty` loads the streams too, so it is asked only about what may be a terminal. */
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
