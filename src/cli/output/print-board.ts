import { describeOrigin } from '../../catalog/catalog.ts';
import type { Board, SourceReport } from '../../operations/board.ts';
import { describePin } from '../../project/lock/lock.ts';
import { count } from '../../support/text/wording.ts';
import { printTable } from './table.ts';
import { bold, cyan, dim, green, type Terminal, yellow } from './terminal.ts';

const BAR_WIDTH = 10;
const MOST_NAMES = 12;
const MOST_OVERRIDES = 10;

/** The board as `--json` prints it, with origins and states in words. */
export function wordBoard({ layers, overrides, sources }: Board): object {
  return {
    layers,
    overrides: overrides.map(({ id, winner, shadowed }) => ({
      id,
      winner: describeOrigin(winner),
      shadowed: shadowed.map(describeOrigin),
    })),
    sources: sources.map((source) => ({ ...source, drift: undefined, counts: undefined, state: wordState(source) })),
  };
}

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
    .map(({ id, winner, shadowed }) => [bold(id), describeOrigin(winner), shadowed.map(describeOrigin).join('; ')]);
  await printTable(terminal, [['OVERRIDE', 'WINNER', 'OVER'].map(dim), ...overrideRows]);
  if (overrides.length > MOST_OVERRIDES)
    terminal.print(dim(`and ${count(overrides.length - MOST_OVERRIDES, 'more override')}; \`--json\` has all`));
}

export async function printSources(terminal: Terminal, { sources }: Board): Promise<void> {
  if (sources.length === 0) return;
  terminal.print();
  const rows = sources.map((source) => {
    const { name, global, follows, tag, commit, skills } = source;
    const state = wordState(source);
    return [
      bold(global ? `${name} (global)` : name),
      follows ?? 'default',
      commit ? describePin({ tag, commit }) : '',
      String(skills).padStart(6),
      state === 'ok' ? green(state) : yellow(state),
    ];
  });
  await printTable(terminal, [['SOURCE', 'FOLLOWS', 'PIN', 'SKILLS', 'STATE'].map(dim), ...rows]);
}

function wordState({ commit, drift, counts: { notInstalled, edited, patched } }: SourceReport): string {
  if (!commit) return 'not locked';
  const notes = [
    drift && 'config changed',
    notInstalled > 0 && `${notInstalled} not installed`,
    edited > 0 && `${edited} edited`,
    patched > 0 && `${patched} patched`,
  ];
  return notes.filter(Boolean).join(', ') || 'ok';
}

function roughly(tokens: number): string {
  if (tokens < 1000) return String(tokens);
  return tokens < 999_500 ? `${(tokens / 1000).toFixed(tokens < 9950 ? 1 : 0)}k` : `${(tokens / 1e6).toFixed(1)}M`;
}
