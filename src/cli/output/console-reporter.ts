import type { Reporter } from '../../support/context.ts';
import type { SkillCentralError } from '../../support/error.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { findingLines } from './finding-lines.ts';
import { dim, type Terminal } from './terminal.ts';

const SHOWN_PER_CODE = 3;

/** Shows progress as it happens, and holds warnings to the end, where many of one kind become a count. */
export class ConsoleReporter implements Reporter {
  private readonly terminal: Terminal;
  private readonly tasks = new Map<string, string>();
  private readonly warnings = new Map<string, Finding>();

  constructor(terminal: Terminal) {
    this.terminal = terminal;
  }

  progress(task: string, state?: string): void {
    if (state === undefined) this.tasks.delete(task);
    else this.tasks.set(task, state);
    const [first, ...others] = this.tasks;
    const name = first?.[0].replace(/^\w+:\/\/|\.git$/g, '');
    this.terminal.showStatus(
      first ? `${name}: ${first[1]}${others.length > 0 ? ` (and ${others.length} more)` : ''}` : '',
    );
  }

  note(message: string): void {
    this.terminal.printError(message);
  }

  warn(finding: Finding): void {
    this.warnings.set(finding.message, finding);
  }

  finish(): void {
    this.print([...this.warnings.values()]);
    this.warnings.clear();
  }

  fail(error: SkillCentralError): void {
    this.finish();
    this.print([findingOf(error)]);
    if (error.cause instanceof Error) this.terminal.printError(dim(error.cause.stack ?? ''));
  }

  private print(findings: readonly Finding[]): void {
    if (findings.length === 0) return;
    const layout = { width: this.terminal.errorWidth, most: SHOWN_PER_CODE, rest: 'see `skill-central doctor`' };
    for (const line of findingLines(this.terminal, findings, layout)) this.terminal.printError(...line);
  }
}
