import type { Board } from '../../operations/board.ts';
import { describePin } from '../../project/lock/lock.ts';
import { count } from '../../support/text/wording.ts';
import { printTable } from './table.ts';
import { bold, cyan, dim, green, type Terminal, yellow } from './terminal.ts';

const BAR_WIDTH = 10;
const MOST_NAMES = 12;
const MOST_OVERRIDES = 10;

export async function printLayers(terminal: Terminal, { layers, overrides }: Board): Promise<void> {
  const heaviest = Math.max(1, ...layers.map(({ tokens }) => tokens.content));
  const rows = layers.map(({ name, priority, skills, tokens }) => {
    const filled = Math.ceil((BAR_WIDTH * tokens.content) / heaviest);
    const names = skills.slice(0, MOST_NAMES).join(', ') + (skills.length > MOST_NAMES ? ', …' : '');
    return [
      bold(name),
      String(priority).padStart(4),
      cyan(`${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)}`),
      roughly(tokens.content).padStart(6),
      skills.length > 0 ? `${skills.length}: ${names}` : dim('none'),
    ];
  });
  await printTable(terminal, [['LAYER', 'PRIO', 'COST', 'TOKENS', 'SKILLS'].map(dim), ...rows]);
  if (overrides.length === 0) return;
  terminal.print();
  const overrideRows = overrides
    .slice(0, MOST_OVERRIDES)
    .map(({ id, winner, shadowed }) => [bold(id), winner, shadowed.join('; ')]);
  await printTable(terminal, [['OVERRIDE', 'WINNER', 'OVER'].map(dim), ...overrideRows]);
  if (overrides.length > MOST_OVERRIDES)
    terminal.print(dim(`and ${count(overrides.length - MOST_OVERRIDES, 'more override')}; \`--json\` has all`));
}

export async function printSources(terminal: Terminal, { sources }: Board): Promise<void> {
  const rows = sources.map(({ name, global, follows, tag, commit, skills, state }) => [
    bold(global ? `${name} (global)` : name),
    follows ?? 'default',
    commit ? describePin({ tag, commit }) : '',
    String(skills).padStart(6),
    state === 'ok' ? green(state) : yellow(state),
  ]);
  await printTable(terminal, [['SOURCE', 'FOLLOWS', 'PIN', 'SKILLS', 'STATE'].map(dim), ...rows]);
}

function roughly(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  return tokens < 999_500 ? `${(tokens / 1000).toFixed(tokens < 9950 ? 1 : 0)}k` : `${(tokens / 1e6).toFixed(1)}M`;
}
