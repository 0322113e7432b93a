import { groupBy } from '../../support/collections.ts';
import type { Finding } from '../../support/finding.ts';
import { count } from '../../support/text/wording.ts';
import { cyan, dim, green, type Part, red, type Terminal, textOf, yellow } from './terminal.ts';
import { wrap } from './wrap.ts';

export interface FindingLayout {
  /** The window's width. Without one, as in a pipe, lines are not wrapped. */
  width: number | undefined;
  /** Past this many of one code the rest become a count, and `rest` says where to see them. */
  most?: number | undefined;
  rest?: string;
}

const LABELS = { error: red('error'), warning: yellow('warning'), info: cyan('note') };

/** Findings of one code are printed together, and share a hint where it is the same. */
export function findingLines(
  terminal: Terminal,
  findings: readonly Finding[],
  { width, most, rest }: FindingLayout,
): Part[][] {
  const labelled = (label: Part, text: string): Part[] => {
    const whole = `${textOf(label)}: ${text}`;
    return [label, (width ? wrap(whole, width, '  ') : whole).slice(textOf(label).length)];
  };
  return [...groupBy(findings, ({ severity, code }) => `${severity} ${code}`).values()].flatMap((group) => {
    const shown = most === undefined || group.length === most + 1 ? group : group.slice(0, most);
    const lines = shown.flatMap(({ severity, code, message, hint }, position): Part[][] => {
      const [headline = '', ...details] = message.split('\n');
      const sharesHint = hint === shown[position + 1]?.hint;
      return [
        labelled(LABELS[severity], `${headline} [${code}]`),
        ...details.map((detail) => [`  ${detail.trim()}`]),
        ...(sharesHint ? [] : [labelled(cyan('hint'), terminal.scopedHint(hint))]),
      ];
    });
    return shown.length < group.length
      ? [...lines, [dim(`and ${group.length - shown.length} more [${group[0].code}]${rest ? `; ${rest}` : ''}`)]]
      : lines;
  });
}

export function tally(findings: readonly Finding[]): Part {
  const [errors = 0, warnings = 0] = ['error', 'warning'].map(
    (severity) => findings.filter((finding) => finding.severity === severity).length,
  );
  if (errors + warnings === 0) return green('No problems found');
  return (errors > 0 ? red : yellow)(`${count(errors, 'error')}, ${count(warnings, 'warning')}`);
}
