export const count = (value) => Math.round(value).toLocaleString('en-US');
export const times = (ratio) => `${ratio.toFixed(2)}x`;
export const milliseconds = (ms) => `${ms < 10 ? ms.toFixed(2) : count(ms)} ms`;
export const megabytes = (mb) => `${count(mb)} MB`;
export const timeAndMemory = ({ ms, mb }) => `${milliseconds(ms)}, ${megabytes(mb)}`;

const target =
  (wording, holds) =>
  (work, value, limit, format = times) => ({
    work,
    figure: format(value),
    goal: `${wording} ${format(limit).replace('.00', '')}`,
    met: holds(value, limit),
  });

export const atLeast = target('at least', (value, limit) => value >= limit);
export const atMost = target('at most', (value, limit) => value <= limit);
export const under = target('under', (value, limit) => value < limit);

export function printTable(title, note, header, rows) {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n\n${note}\n\n${lines.join('\n')}`);
}

export function printTargets(targets) {
  printTable(
    'Targets',
    `${targets.filter(({ met }) => met).length} of ${targets.length} are met.`,
    ['Work', 'Measured', 'Target', 'Met'],
    targets.map(({ work, figure, goal, met }) => [work, figure, goal, met ? 'yes' : '**no**']),
  );
}

export function progress(step) {
  console.error(`[${Math.round(process.uptime())}s] ${step}`);
}
