import { oneLine, printable } from '../../support/text/wording.ts';
import { type Part, type Terminal, textOf } from './terminal.ts';

const GAP = '  ';
const NARROWEST = 8;
/** Little enough for a pipe to take at once, so that its reader works while we do. */
const ROWS_PER_WRITE = 200;

/** Aligns rows in columns. In a window, the widest columns are cut to fit; piped, nothing is. */
export async function printTable(terminal: Terminal, rows: readonly Part[][], indent = ''): Promise<void> {
  const window = terminal.columns;
  const last = rows.reduce((most, row) => Math.max(most, row.length), 0) - 1;
  const columns = Array.from({ length: last + 1 }, (_, column) =>
    rows.map((row) => cellText(textOf(row[column] ?? ''))),
  );
  const measured = window === undefined ? columns.slice(0, -1) : columns;
  // The width tables are slow to load, and ASCII needs none.
  const hasWide = measured.some((texts) => /[^ -~█░…]/.test(texts.join('')));
  const widthOf = hasWide ? (await import('string-width')).default : (text: string): number => text.length;

  const widths = measured.map((texts) => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0));
  if (window !== undefined) shrink(widths, window - indent.length - GAP.length * last);
  const { hasColour } = terminal;
  const spaces = ' '.repeat(widths.reduce((sum, width) => sum + width + GAP.length, 0));
  const lineOf = (row: Part[], at: number): Part[] => {
    const line: Part[] = [indent];
    let padding = 0;
    for (let column = 0; column < row.length; column++) {
      const cell = row[column] as Part;
      const width = widths[column];
      const whole = columns[column]?.[at] as string;
      const text = window === undefined ? whole : cut(whole, width as number, widthOf);
      if (text !== '') {
        const gap = spaces.slice(0, padding);
        // Thousands of rows print faster as one part each.
        if (!hasColour) line[0] = textOf(line[0] as Part) + gap + text;
        else line.push(gap, typeof cell === 'string' ? text : { ...cell, text });
        padding = 0;
      }
      if (width !== undefined) padding += width - widthOf(text) + GAP.length;
    }
    return line;
  };
  for (let first = 0; first < rows.length; first += ROWS_PER_WRITE)
    terminal.printLines(rows.slice(first, first + ROWS_PER_WRITE).map((row, at) => lineOf(row, first + at)));
}

function cellText(text: string): string {
  return /[^ -~]/.test(text) ? printable(/[\t\n\r]/.test(text) ? oneLine(text) : text) : text;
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
