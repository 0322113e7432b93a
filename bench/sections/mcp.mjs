/** How soon the MCP server is ready, beside an empty one, and how fast it then answers. */
import path from 'node:path';
import { describeProject, KINDS, projectWith } from '../fixtures/projects.mjs';
import { writer } from '../fixtures/prose.mjs';
import { hasResources, RESOURCE, range, skillId } from '../fixtures/skills.mjs';
import { withServer } from '../mcp-client.mjs';
import { benchFile } from '../paths.mjs';
import { atMost, count, megabytes, milliseconds, printTable, timeAndMemory, times, under } from '../report.mjs';
import { withoutIndex } from '../sandbox.mjs';
import { check, node, quantile, settle, skillCentral, takeTurns } from '../timing.mjs';

/** The most that each may take, in times the empty server. */
const READY_LIMITS = [
  { size: 20, warm: 1.3 },
  { size: 1000, warm: 1.7, cold: 3.5 },
  { size: 10_000, warm: 4, cold: 18 },
];
const STATES = { warm: 'index warm', cold: 'no index' };
const MEMORY_LIMIT_MB = 130;
const P99_LIMIT_MS = 5;
const REQUEST_SIZE = 10_000;
const REQUESTS_EACH = 2000;
const SEARCH_LIMIT_MS = 30;
const SEARCHES = 500;

const SERVER = skillCentral('mcp');
const REQUESTS = {
  'prompts/get': (id) => ['prompts/get', { name: id }],
  load_skill: (id) => ['tools/call', { name: 'load_skill', arguments: { id } }],
  'resources/read': (id) => ['resources/read', { uri: `skill://${id}/${RESOURCE}` }],
};

export async function measureMcp(bench) {
  return [...(await measureReadiness(bench)), ...(await measureRequests(bench)), ...(await measureSearch(bench))];
}

async function measureReadiness(bench) {
  const emptyServer = await bundleEmptyServer(bench);
  const [rows, targets] = [[], []];
  for (const { size, ...limits } of READY_LIMITS) {
    for (const kind of KINDS) {
      const project = await projectWith(bench, kind, size);
      const samples = await takeTurns(bench.runs, {
        empty: () => timeToReady(emptyServer, project, 0),
        warm: () => timeToReady(SERVER, project, size),
        cold: () => timeToReady(SERVER, withoutIndex(bench, project), size),
      });
      const name = describeProject(kind, size);
      const ratio = (state) => samples[state].ms / samples.empty.ms;
      const cells = Object.keys(STATES).map((state) => `${timeAndMemory(samples[state])} (${times(ratio(state))})`);
      rows.push([name, timeAndMemory(samples.empty), ...cells]);
      for (const [state, limit] of Object.entries(limits)) {
        targets.push(atMost(`MCP ready, ${STATES[state]}, ${name}: time over the empty server`, ratio(state), limit));
      }
      targets.push(under(`MCP ready, ${STATES.warm}, ${name}: memory`, samples.warm.mb, MEMORY_LIMIT_MB, megabytes));
    }
  }
  const note =
    'From spawn to the answers of `initialize`, `tools/list` and `prompts/list`. ' +
    `Median of ${bench.runs}, and peak memory. In brackets: the time over the empty server's.`;
  printTable('MCP ready', note, ['Skills', 'empty server', ...Object.values(STATES)], rows);
  return targets;
}

async function bundleEmptyServer({ work }) {
  const { build } = await import('esbuild');
  const outfile = path.join(work, 'empty-server.mjs');
  await build({
    entryPoints: [benchFile('subjects/empty-server.mjs')],
    outfile,
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'esm',
    mainFields: ['module', 'main'],
    banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  });
  return node(outfile);
}

async function timeToReady(command, sandbox, size) {
  await settle(sandbox);
  return withServer(command, sandbox, async (request, ready) => {
    const served = await countSkillPrompts(request);
    check(served === size, `the server offers ${served} of ${size} skills`);
    return ready;
  });
}

async function countSkillPrompts(request, cursor) {
  const { prompts, nextCursor } = await request('prompts/list', { cursor });
  const onThisPage = prompts.filter(({ name }) => name !== 'skills:compose').length;
  return onThisPage + (nextCursor ? await countSkillPrompts(request, nextCursor) : 0);
}

async function measureRequests(bench) {
  const [rows, targets] = [[], []];
  for (const kind of KINDS) {
    const project = await projectWith(bench, kind, REQUEST_SIZE);
    for (const [name, requestFor] of Object.entries(REQUESTS)) {
      await settle(project);
      const durations = await withServer(SERVER, project, (request) => timeRequests(request, requestFor));
      const work = `\`${name}\`, ${describeProject(kind, REQUEST_SIZE)}`;
      rows.push([work, ...[0.5, 0.99, 1].map((share) => milliseconds(quantile(durations, share)))]);
      targets.push(under(`${work}: p99`, quantile(durations, 0.99), P99_LIMIT_MS, milliseconds));
    }
  }
  const note = `${count(REQUESTS_EACH)} round trips to a new server, the first included, each for another skill.`;
  printTable('MCP requests', note, ['Request', 'median', 'p99', 'slowest'], rows);
  return targets;
}

/** No skill is asked for twice, so no answer comes from the server's memory. */
async function timeRequests(request, requestFor) {
  const candidates = range(REQUEST_SIZE).filter(hasResources);
  const durations = [];
  for (const turn of range(REQUESTS_EACH)) {
    const id = skillId(candidates[Math.floor((turn * candidates.length) / REQUESTS_EACH)]);
    const start = performance.now();
    const result = await request(...requestFor(id));
    durations.push(performance.now() - start);
    const answer = JSON.stringify(result);
    check(answer.includes(id) && answer.length > 2000, `the answer for ${id} lacks its text`);
  }
  return durations;
}

async function measureSearch(bench) {
  const [rows, targets] = [[], []];
  for (const kind of KINDS) {
    const project = withoutIndex(bench, await projectWith(bench, kind, REQUEST_SIZE));
    await settle(project);
    const [first, ...durations] = await withServer(SERVER, project, timeSearches);
    const work = `\`search_skills\`, ${describeProject(kind, REQUEST_SIZE)}`;
    rows.push([work, ...[first, ...[0.5, 0.99, 1].map((share) => quantile(durations, share))].map(milliseconds)]);
    targets.push(under(`${work}: p99`, quantile(durations, 0.99), SEARCH_LIMIT_MS, milliseconds));
  }
  const note = `The first search builds the index. Then ${SEARCHES} more, a short need and a paragraph in turn.`;
  printTable('MCP search', note, ['Request', 'first', 'median', 'p99', 'slowest'], rows);
  return targets;
}

async function timeSearches(request) {
  const write = writer('queries');
  const durations = [];
  for (const turn of range(SEARCHES + 1)) {
    const query = write.line(turn % 2 ? 50 : 450);
    const start = performance.now();
    const { content } = await request('tools/call', { name: 'search_skills', arguments: { query } });
    durations.push(performance.now() - start);
    check(content[0].text.includes('Best match first'), `nothing was found for "${query}"`);
  }
  return durations;
}
