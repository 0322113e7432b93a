import type { Alert, SkillChange } from '../../operations/update/review.ts';
import type { SourceUpdate } from '../../operations/update/update.ts';
import { describePin } from '../../project/lock/lock.ts';
import { groupBy } from '../../support/collections.ts';
import { count, listOf } from '../../support/text/wording.ts';
import { findingLines } from './finding-lines.ts';
import { printTable } from './table.ts';
import { bold, cyan, dim, green, type Part, red, type Terminal, yellow } from './terminal.ts';
import { wrap } from './wrap.ts';

const MOST_ROWS = 10;
const MOST_ALERTS = 8;
const MOST_NAMES = 24;
const MARKS = { added: green('+'), changed: yellow('~'), renamed: cyan('>'), removed: red('-') };
const STATES = {
  current: green('up to date'),
  behind: yellow('behind'),
  'tag-moved': yellow('tag moved'),
  unknown: red('unknown'),
};
const PATCH_NOTES = { merged: 'patch merged', conflict: 'patch conflicts', upstream: 'upstream has your patch now' };
const ALERT_LABELS: Record<Alert['kind'], string> = {
  hooks: 'new or changed hooks',
  'new-executables': 'new executables',
  'new-scripts': 'new scripts',
  'changed-scripts': 'changed scripts',
  'new-allowed-tools': 'new allowed-tools',
  'new-hosts': 'new hosts',
};

/** An update as `--json` prints it, with the alerts in words. */
export function wordUpdate(update: SourceUpdate): object {
  return { ...update, skills: update.skills.map((skill) => ({ ...skill, alerts: skill.alerts.map(wordAlert) })) };
}

export async function printVersions(terminal: Terminal, updates: readonly SourceUpdate[]): Promise<void> {
  const rows = updates.map(({ name, current, wanted, latest, state, isHeldBack }) => [
    bold(name),
    ...[current, wanted].map((pin) => (pin ? (pin.tag ?? describePin(pin)) : '-')),
    latest ?? '-',
    state === 'current' && isHeldBack ? cyan('newer outside the range') : STATES[state],
  ]);
  await printTable(terminal, [['SOURCE', 'CURRENT', 'WANTED', 'LATEST', 'STATE'].map(dim), ...rows]);
  if (updates.some(({ state }) => state !== 'current')) terminal.print();
}

/** What moved in each source, on about a screen: first what a reviewer must see, then the skills. */
export async function printUpdates(
  terminal: Terminal,
  updates: readonly SourceUpdate[],
  withDiff: boolean,
): Promise<void> {
  for (const { name, state, current, wanted, skills, leftOut, problems } of updates) {
    if (wanted && (state !== 'current' || skills.length > 0)) {
      const moved = state === 'tag-moved' ? yellow(`  the tag ${wanted.tag} was moved`) : '';
      terminal.print(bold(name), ` ${current ? describePin(current) : 'not locked'} -> ${describePin(wanted)}`, moved);
      printAlerts(terminal, skills, withDiff);
      if (skills.length === 0) terminal.print(dim('  no skill changed'));
      else if (withDiff || skills.length <= MOST_ROWS) await printTable(terminal, skills.map(rowOf), '  ');
      else printByKind(terminal, skills);
      if (leftOut.length > 0) terminal.print(`  left out, since the id is taken: ${listOf(leftOut)}`);
      if (withDiff) terminal.printLines(skills.flatMap(({ diff = '' }) => diff.split('\n').slice(0, -1).map(diffLine)));
    }
    for (const line of findingLines(terminal, problems, { width: terminal.errorWidth })) terminal.printError(...line);
  }
}

function printAlerts(terminal: Terminal, skills: readonly SkillChange[], showAll: boolean): void {
  const alerting = skills.filter(({ alerts }) => alerts.length > 0);
  const shown = showAll ? alerting : alerting.slice(0, MOST_ALERTS);
  for (const { id, alerts } of shown) printItem(terminal, yellow('!'), `${id}: ${alerts.map(wordAlert).join('; ')}`);
  if (shown.length < alerting.length)
    printItem(terminal, yellow('!'), `and ${alerting.length - shown.length} more; \`--diff\` and \`--json\` show all`);
}

function wordAlert({ kind, names }: Alert): string {
  return names.length > 0 ? `${ALERT_LABELS[kind]}: ${listOf(names, 3, '')}` : ALERT_LABELS[kind];
}

function printByKind(terminal: Terminal, skills: readonly SkillChange[]): void {
  const nameOf = ({ id, renamed, patch }: SkillChange): string =>
    `${renamed ? `${renamed.from} to ${renamed.to}` : id}${patch ? ` (${PATCH_NOTES[patch]})` : ''}`;
  for (const [change, group] of groupBy(skills, (skill) => skill.change)) {
    const names = group
      .toSorted((a, b) => Number(!a.patch) - Number(!b.patch))
      .slice(0, MOST_NAMES)
      .map(nameOf);
    const rest = group.length > names.length ? ` and ${group.length - names.length} more` : '';
    printItem(terminal, MARKS[change], `${group.length} ${change}: ${names.join(', ')}${rest}`);
  }
}

function printItem(terminal: Terminal, mark: Part, text: string): void {
  terminal.print('  ', mark, ` ${wrap(text, terminal.proseWidth, '    ')}`);
}

function rowOf({ id, change, renamed, files, insertions, deletions, patch }: SkillChange): Part[] {
  const what = renamed
    ? `renamed from ${renamed.from} to ${renamed.to}${id === renamed.to ? '' : ', keeps its id'}`
    : change;
  return [
    MARKS[change],
    id,
    `${what}, ${patch ? `${PATCH_NOTES[patch]}, ` : ''}${count(files, 'file')}, +${insertions} -${deletions}`,
  ];
}

function diffLine(line: string): Part[] {
  // Other output lets these invisible characters through, since emoji need some of them. A review must show them.
  const visible = line.replace(
    /\u00a0|\u00ad|\u200c|\u200d|[\ufe00-\ufe0f]/g,
    (character) => `\\u{${character.charCodeAt(0).toString(16)}}`,
  );
  if (/^(diff|---|\+\+\+) /.test(line)) return [bold(visible)];
  const style = { '+': green, '-': red, '@': cyan }[line.charAt(0)];
  return [style?.(visible) ?? visible];
}
