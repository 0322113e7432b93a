import type { ListedSkill } from '../../catalog/listing.ts';
import { printTable } from './table.ts';
import { bold, dim, type Terminal, yellow } from './terminal.ts';

const WIDE_WINDOW = 110;

export async function printSkills(terminal: Terminal, skills: readonly ListedSkill[]): Promise<void> {
  const showsSource = (terminal.columns ?? WIDE_WINDOW) >= WIDE_WINDOW;
  const rows = skills.map(({ id, layer, source, edited, description }) => {
    const name = edited ? yellow(`${id} (edited)`) : bold(id);
    return showsSource ? [name, layer, dim(source ?? 'authored'), description] : [name, layer, description];
  });
  await printTable(terminal, rows);
}
