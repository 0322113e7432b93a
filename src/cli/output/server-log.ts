import fs from 'node:fs';
import type { Catalog } from '../../catalog/catalog.ts';
import { warnOfGaps } from '../../operations/open-catalog.ts';
import type { Reporter } from '../../support/context.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { count, oneLine, printable } from '../../support/text/wording.ts';
import type { Terminal } from './terminal.ts';

/** A server's reporter. It writes as things happen, to stderr and a file, and never to stdout. */
export class ServerLog implements Reporter {
  private readonly terminal: Terminal;
  private readonly verbose: boolean;
  private readonly file: number | undefined;
  private readonly warned = new Set<string>();

  constructor(terminal: Terminal, verbose: boolean, file: string | undefined) {
    [this.terminal, this.verbose] = [terminal, verbose];
    this.file = file === undefined ? undefined : fs.openSync(file, 'a');
  }

  progress(): void {}

  note(message: string): void {
    this.write(message, true);
  }

  warn({ message, code, hint }: Finding): void {
    if (!this.warned.has(message)) this.write(`warning: ${message} [${code}]; ${hint}`, true);
    this.warned.add(message);
  }

  trace(line: string): void {
    this.write(line, this.verbose);
  }

  loaded(catalog: Catalog): void {
    this.trace(`serving ${count(catalog.skills.length, 'skill')}`);
    if (catalog.failure) this.warn(findingOf(catalog.failure));
    warnOfGaps(catalog);
  }

  private write(line: string, toStderr: boolean): void {
    if (toStderr) this.terminal.printError(oneLine(line));
    if (this.file !== undefined) fs.writeSync(this.file, `${new Date().toISOString()} ${printable(oneLine(line))}\n`);
  }
}
