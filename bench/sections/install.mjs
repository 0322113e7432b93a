/** `add` and `install`, beside the peers. */
import fs from 'node:fs';
import path from 'node:path';
import { gitClone, installedSkills, ours, peersIn } from '../contestants.mjs';
import { generateRepositories, inspectRepository, linkRepositories } from '../fixtures/repositories.mjs';
import { atLeast, atMost, count, printTable, progress, timeAndMemory, times } from '../report.mjs';
import { cloneOf, newSandbox, withEnvironment } from '../sandbox.mjs';
import { check, run, runWithMemory, takeTurns } from '../timing.mjs';
import { PEER_PACKAGES } from '../tools.mjs';

const CLONE = '`git clone --depth 1`';
const COLD = 'Cold `add`';
const WARM = '`install`, warm cache';
const IDLE = '`install`, nothing to do';

export async function measureInstall(bench) {
  const peers = peersIn(bench.tools);
  const results = [];
  for (const source of bench.folder ? linkRepositories(bench) : await generateRepositories(bench)) {
    progress(source);
    const repository = inspectRepository(bench, source);
    const cold = await measureColdAdd(bench, repository, [ours, ...Object.values(peers)]);
    const restored = await measureRestore(bench, repository, [ours, peers.dotagents], cold);
    results.push({ ...repository, cold, ...restored });
  }
  printResults(bench, results);
  return targetsOf(results, Object.keys(peers));
}

function measureColdAdd(bench, repository, contestants) {
  return takeTurns(bench.runs, {
    ...byName(contestants, (contestant) => {
      const sandbox = newSandbox(bench);
      contestant.prepare?.(sandbox.cwd);
      return installWith(contestant, contestant.add(repository.source), sandbox, repository);
    }),
    [CLONE]: () => runWithMemory(gitClone(repository.source), newSandbox(bench)),
  });
}

/** Each tool starts from the files that its own `add` wrote, and with the home that it left. */
async function measureRestore(bench, repository, contestants, cold) {
  async function install(contestant, sandbox) {
    const sample = await installWith(contestant, contestant.install, sandbox, repository);
    check(sample.skills === cold[contestant.name].skills, `${contestant.name} restored other skills than it added`);
    return sample;
  }
  const warm = await takeTurns(
    bench.runs,
    byName(contestants, (contestant) => {
      const { sandbox } = cold[contestant.name];
      return install(contestant, cloneOf(bench, sandbox, contestant.committed, sandbox.env));
    }),
  );
  const gitProcesses = await countGitProcesses(ours.install, warm[ours.name].sandbox);
  const idle = await takeTurns(
    bench.runs,
    byName(contestants, (contestant) => install(contestant, warm[contestant.name].sandbox)),
  );
  return { warm, idle, gitProcesses };
}

function byName(contestants, measure) {
  return Object.fromEntries(contestants.map((contestant) => [contestant.name, () => measure(contestant)]));
}

/** A skill counts as installed if its SKILL.md has the bytes that the repository has. */
async function installWith(contestant, command, sandbox, { source, blobs }) {
  const { ms, mb } = await runWithMemory(command, sandbox);
  const skills = installedSkills(contestant, sandbox).filter((blob) => blobs.has(blob)).length;
  check(skills > 0, `${contestant.name} installed nothing from ${source}`);
  return { ms, mb, skills, sandbox };
}

/** Puts a `git` first on the PATH that takes note and hands over. */
async function countGitProcesses(command, sandbox) {
  const spy = fs.mkdtempSync(path.join(sandbox.env.HOME, 'spy-'));
  const script = '#!/bin/sh\nprintf . >> "$0.calls"\nPATH="$REAL_PATH" exec git "$@"\n';
  fs.writeFileSync(path.join(spy, 'git'), script, { mode: 0o755 });
  const spied = withEnvironment(sandbox, { PATH: `${spy}:${sandbox.env.PATH}`, REAL_PATH: sandbox.env.PATH });
  // One call of our own proves that the spy works.
  await run(['git', '--version'], spied);
  await run(command, spied);
  return fs.statSync(path.join(spy, 'git.calls')).size - 1;
}

function printResults({ runs }, results) {
  const header = ['', ...results.map(({ source, isApplication }) => source + (isApplication ? ' (app)' : ''))];
  const rows = (work, cell) =>
    Object.keys(results[0][work]).map((name) => [name, ...results.map((result) => cell(result[work], name))]);
  const timing = (samples, name) =>
    timeAndMemory(samples[name]) + (name === ours.name ? '' : ` (${times(leadOver(samples, [name]))})`);
  const note = `Median of ${runs}, and the peak memory of the largest process. In brackets: the time over ours.`;
  printTable(
    COLD,
    `Empty home, cache and project. Peers: ${PEER_PACKAGES.join(', ')}. ${note}`,
    header,
    rows('cold', timing),
  );
  printTable(
    'Skills installed',
    'Those whose SKILL.md matches the repository byte for byte. The tools differ in what they take for a skill.',
    header,
    rows('cold', (samples, name) => samples[name].skills).filter(([name]) => name !== CLONE),
  );
  printTable(WARM, `A new project that has only the config and the lock. ${note}`, header, rows('warm', timing));
  printTable(IDLE, note, header, rows('idle', timing));
}

function targetsOf(results, peers) {
  const mainLead = ({ cold }) => leadOver(cold, ['skills', 'dotagents']);
  const meanLead = results.reduce((product, result) => product * mainLead(result), 1) ** (1 / results.length);
  const againstMain = 'speed over the faster of skills and dotagents';
  const percent = (share) => `${count(share * 100)}%`;
  return [
    ...results.map(({ source, cold }) => {
      // Being fast by leaving skills out does not count.
      const share = cold[ours.name].skills / Math.max(...peers.map((name) => cold[name].skills));
      return atLeast(`${COLD}, ${source}: skills, of the most that a peer installs`, share, 0.9, percent);
    }),
    atLeast(`${COLD}, geometric mean: ${againstMain}`, meanLead, 2),
    ...results
      .filter(({ isApplication }) => isApplication)
      .map((result) => atLeast(`${COLD}, ${result.source}: ${againstMain}`, mainLead(result), 3)),
    ...results.map(({ source, warm }) =>
      atLeast(`${WARM}, ${source}: speed over dotagents`, leadOver(warm, ['dotagents']), 3),
    ),
    ...results.map(({ source, idle }) =>
      atLeast(`${IDLE}, ${source}: speed over dotagents`, leadOver(idle, ['dotagents']), 4),
    ),
    atMost(`${IDLE}: git processes`, Math.max(...results.map(({ gitProcesses }) => gitProcesses)), 0, count),
  ];
}

/** How many times faster we are than the fastest of these. */
function leadOver(samples, names) {
  return Math.min(...names.map((name) => samples[name].ms)) / samples[ours.name].ms;
}
