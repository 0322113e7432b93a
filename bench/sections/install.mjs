/** `add` and `install`, beside the peers. */
import fs from 'node:fs';
import path from 'node:path';
import { gitClone, installedSkills, ours, peersIn } from '../contestants.mjs';
import { generateRepositories, inspectRepository, linkRepositories } from '../fixtures/repositories.mjs';
import { atLeast, atMost, count, over, printTable, progress, timeAndMemory, times } from '../report.mjs';
import { cloneOf, newSandbox, withEnvironment } from '../sandbox.mjs';
import { check, run, runWithMemory, takeTurns } from '../timing.mjs';
import { PEER_PACKAGES } from '../tools.mjs';

const CLONE = '`git clone --depth 1`';
const COLD = 'Cold `add`';
const WARM = '`install`, warm cache';
const IDLE = '`install`, nothing to do';
/** A few rounds cannot tell apart two tools that are this close, whichever of them leads. */
const CLOSE = 1.2;
const REMATCH_MS = 60_000;

export async function measureInstall(bench) {
  const peers = peersIn(bench.tools);
  const results = [];
  for (const source of bench.folder ? linkRepositories(bench) : await generateRepositories(bench)) {
    progress(source);
    const repository = inspectRepository(bench, source);
    const cold = await measureColdAdd(bench, repository, [ours, ...Object.values(peers)]);
    const rematches = await measureRematches(bench, repository, Object.values(peers), cold);
    const restored = await measureRestore(bench, repository, [ours, peers.dotagents], cold);
    results.push({ ...repository, cold, rematches, ...restored });
  }
  printResults(bench, results);
  return targetsOf(results, Object.keys(peers));
}

function measureColdAdd(bench, repository, contestants) {
  return takeTurns(bench.runs, {
    ...coldAdds(bench, repository, contestants),
    [CLONE]: () => runWithMemory(gitClone(repository.source), newSandbox(bench)),
  });
}

/** Each peer that came close is timed beside us again, for about a minute. Only the new rounds count. */
async function measureRematches(bench, repository, peers, cold) {
  const rematches = {};
  for (const peer of peers) {
    const lead = leadOver(cold, [peer.name]);
    if (Math.max(lead, 1 / lead) > CLOSE) continue;
    const runs = Math.max(bench.runs, Math.round(REMATCH_MS / (cold[ours.name].ms + cold[peer.name].ms)));
    progress(`${repository.source}: ${runs} rounds against ${peer.name}`);
    rematches[peer.name] = { runs, samples: await takeTurns(runs, coldAdds(bench, repository, [ours, peer])) };
  }
  return rematches;
}

function coldAdds(bench, repository, contestants) {
  return byName(contestants, (contestant) => {
    const sandbox = newSandbox(bench);
    contestant.prepare?.(sandbox.cwd);
    return installWith(contestant, contestant.add(repository.source), sandbox, repository);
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
  printRematches(results);
  printTable(
    'Skills installed',
    'Those whose SKILL.md matches the repository byte for byte. The tools differ in what they take for a skill.',
    header,
    rows('cold', (samples, name) => samples[name].skills).filter(([name]) => name !== CLONE),
  );
  printTable(WARM, `A new project that has only the config and the lock. ${note}`, header, rows('warm', timing));
  printTable(IDLE, note, header, rows('idle', timing));
}

function printRematches(results) {
  const rows = results.flatMap(({ source, rematches }) =>
    Object.entries(rematches).map(([peer, { runs, samples }]) => [
      source,
      runs,
      timeAndMemory(samples[ours.name]),
      `${peer}: ${timeAndMemory(samples[peer])} (${times(leadOver(samples, [peer]))})`,
    ]),
  );
  const note = `Peers that came within ${CLOSE}x of us, measured again. The target of beating every peer uses these medians.`;
  if (rows.length > 0) printTable(`${COLD}, close results`, note, ['', 'Rounds', ours.name, 'Peer'], rows);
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
    ...results.map(({ source, cold, rematches }) => {
      const leads = peers.map((name) => leadOver(rematches[name]?.samples ?? cold, [name]));
      return over(`${COLD}, ${source}: speed over the fastest peer`, Math.min(...leads), 1);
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
