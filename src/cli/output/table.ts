import { oneLine, printable } from '../../support/text/wording.ts';
import { type Part, type Terminal, textOf } from './terminal.ts';

const GAP = '  ';
const NARROWEST = 8;

/** Aligns rows in columns. In a window, the widest columns are cut to fit; piped, nothing is. */
export async function printTable(terminal: Terminal, rows: readonly Part[][], indent = ''): Promise<void> {
  const window = terminal.columns;
  const texts = rows.map((row) => row.map(cellText));
  const last = rows.reduce((most, row) => Math.max(most, row.length), 0) - 1;
  // In a pipe the last column is neither padded nor cut, so it needs no width.
  const measured = window === undefined ? last : last + 1;
  const columns = Array.from({ length: measured }, (_, column) => texts.map((row) => row[column] ?? ''));
  // string-width is slow to load, and is needed only where a character may not be one column wide.
  const mayBeWide = columns.some((column) => /[^ -~█░…]/.test(column.join('')));
  const widthOf = mayBeWide ? (await import('string-width')).default : (text: string): number => text.length;
  const widths = columns.map((column) => column.reduce((most, text) => Math.max(most, widthOf(text)), 0));
  if (window !== undefined) shrink(widths, window - indent.length - GAP.length * last);

  const lines = rows.map((row, at) => {
    const line: Part[] = [indent];
    // Padding is held back until more text follows, so that no line ends in spaces.
    let padding = 0;
    row.forEach((cell, column) => {
      const width = widths[column];
      const whole = texts[at]?.[column] ?? '';
      const text = window === undefined ? whole : cut(whole, width as number, widthOf);
      if (text !== '') {
        line.push(' '.repeat(padding), typeof cell === 'string' ? text : { style: cell.style, text });
        padding = 0;
      }
      if (width !== undefined) padding += width - widthOf(text) + GAP.length;
    });
    return line;
  });
  terminal.printLines(lines);
}

function cellText(cell: Part): string {
  const text = textOf(cell);
  if (!/[^ -~]/.test(text)) return text;
  return printable(/[\t\n\r]/.test(text) ? oneLine(text) : text);
}

/** The last column gives way first, down to a useful width; then whichever is widest. */
function shrink(widths: number[], room: number): void {
  const excess = (): number => widths.reduce((sum, width) => sum + width, 0) - room;
  const last = widths.length - 1;
  widths[last] = Math.max(Math.min(widths[last] as number, 24), (widths[last] as number) - Math.max(0, excess()));
  while (excess() > 0 && Math.max(...widths) > NARROWEST) (widths[widths.indexOf(Math.max(...widths))] as number)--;
}

function cut(text: string, width: number, widthOf: (text: string) => number): string {
  if (widthOf(text) <= width) return text;
  const characters = Array.from(text).slice(0, width - 1);
  while (widthOf(characters.join('')) > width - 1) characters.pop();
  return `${characters.join('')}…`;
}
