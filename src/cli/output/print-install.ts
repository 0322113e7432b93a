import type { AddResult } from '../../operations/add/add.ts';
import type { InstalledSkill, InstallResult } from '../../operations/install.ts';
import { describePin } from '../../project/lock/lock.ts';
import { groupBy, sortedBy } from '../../support/collections.ts';
import { count, listOf } from '../../support/text/wording.ts';
import { bold, dim, green, type Part, red, type Terminal } from './terminal.ts';

export function printInstall(terminal: Terminal, { sources, installed, removed }: InstallResult): void {
  for (const source of sources) terminal.print('Resolved ', bold(source.name), ` ${describePin(source)}`);
  printByLayer(terminal, installed);
  if (removed.length > 0) terminal.print('  ', ...fitting(removed, red('-'), lineWidth(terminal) - 2));
  const most = terminal.columns === undefined ? Infinity : 4;
  const linked = installed.filter(({ via }) => via).map(({ id }) => id);
  if (linked.length > 0) terminal.print(dim(`  ${listOf(linked, most)} came along, because other skills link there`));
  const authored = installed.filter(({ alsoAuthored }) => alsoAuthored).map(({ id }) => id);
  if (authored.length > 0)
    terminal.print(dim(`  this project also authors ${listOf(authored, most)}; \`why\` shows which wins`));
}

export function printAdded(terminal: Terminal, result: AddResult, dryRun: boolean, time: Part): void {
  const { installed, copied, lockChanged } = result;
  printInstall(terminal, result);
  printByLayer(terminal, copied);
  if (copied.length > 0) terminal.print(dim('  copied into the layer, not locked: edit and commit them as your own'));
  const moved = installed.filter(({ movedFrom }) => movedFrom !== undefined).length;
  const added = installed.length - moved + copied.length;
  if (moved > 0) terminal.print(`${dryRun ? 'Would move' : 'Moved'} ${count(moved, 'skill')} to another layer`);
  if (added > 0) terminal.print(`${dryRun ? 'Would add' : 'Added'} ${count(added, 'skill')}`, time);
  if (moved + added > 0) return;
  if (lockChanged) terminal.print(`No new skills; the lock ${dryRun ? 'would change' : 'is updated'}`);
  else terminal.print('Nothing new to add');
}

export function printByLayer(terminal: Terminal, skills: readonly Pick<InstalledSkill, 'id' | 'layer'>[]): void {
  const layers = sortedBy(
    groupBy(skills, ({ layer }) => layer),
    ([layer]) => layer,
  );
  const width = Math.max(...layers.map(([layer]) => layer.length));
  for (const [layer, group] of layers) {
    const ids = group.map(({ id }) => id);
    terminal.print(`  ${layer.padEnd(width)}  `, ...fitting(ids, green('+'), lineWidth(terminal) - width - 4));
  }
}

export function elapsed(): Part {
  return dim(` in ${process.uptime().toFixed(1)}s`);
}

/** In a window a line is cut to fit; piped, nothing is. */
function lineWidth(terminal: Terminal): number {
  return terminal.columns === undefined ? Infinity : terminal.proseWidth;
}

/** As many ids as fit on a line, then a count. */
function fitting(ids: readonly string[], mark: Part, room: number): Part[] {
  const parts: Part[] = [];
  let used = 0;
  for (const [position, id] of ids.entries()) {
    const rest = `and ${ids.length - position} more`;
    used += id.length + 4;
    if (position > 0 && used + (position < ids.length - 1 ? rest.length : -2) > room)
      return [...parts, '  ', dim(rest)];
    parts.push(position > 0 ? '  ' : '', mark, ` ${id}`);
  }
  return parts;
}
