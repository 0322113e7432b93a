// 50 real clients make 10,000 requests of the HTTP server on loopback. Fails on any error, or if memory keeps growing.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as modern from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const [CLIENTS, ROUNDS, REQUESTS_PER_ROUND] = [50, 10, 20];
const checkout = path.join(import.meta.dirname, '..');
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'skill-central-soak-'));
const args = [
  path.join(checkout, 'dist', 'bin.cjs'),
  'mcp',
  path.join(checkout, 'registry', 'starter'),
  '--transport',
  'http',
  '--port',
  '0',
];
// Resident memory mostly shows when V8 last collected. What the server keeps is its heap after a collection.
const REPORT_HEAP =
  "data:text/javascript,process.on('message',()=>{gc();process.send(process.memoryUsage().heapUsed)})";
const server = spawn(process.execPath, ['--expose-gc', '--import', REPORT_HEAP, ...args], {
  cwd: home,
  env: { HOME: home },
  stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
});
process.on('exit', () => {
  server.kill();
  fs.rmSync(home, { recursive: true, force: true });
});
const url = new URL(/http:\S+/.exec(await once(server.stderr, 'data'))[0]);

async function connect(_, n) {
  const info = { name: 'soak', version: '1' };
  const client = n % 2 ? new Client(info) : new modern.Client(info, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new (n % 2 ? StreamableHTTPClientTransport : modern.StreamableHTTPClientTransport)(url));
  return client;
}

const REQUESTS = [
  (client) => client.listTools(),
  (client) => client.getPrompt({ name: 'debugging-expert' }),
  (client) => client.callTool({ name: 'search_skills', arguments: { query: 'docker' } }),
  (client) => client.callTool({ name: 'commit-conventions', arguments: { type: 'fix', summary: 'x' } }),
  (client) => client.readResource({ uri: 'skill://writing-a-skill/SKILL.md' }),
];

const clients = await Promise.all(Array.from({ length: CLIENTS }, connect));
const [resident, kept] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  await Promise.all(
    clients.map(async (client) => {
      for (let n = 0; n < REQUESTS_PER_ROUND; n++) assert.ok(!(await REQUESTS[n % REQUESTS.length](client)).isError);
    }),
  );
  resident.push(Math.round(execFileSync('ps', ['-o', 'rss=', '-p', server.pid]) / 1024));
  server.send('collect');
  kept.push((await once(server, 'message'))[0] / 2 ** 20);
}
console.log(`${CLIENTS * ROUNDS * REQUESTS_PER_ROUND} requests, no error. MB after each thousand:`);
console.log(`  kept      ${kept.map((size) => size.toFixed(1)).join(' ')}`);
console.log(`  resident  ${resident.join(' ')}`);
const peaks = (sizes) => [sizes.slice(0, ROUNDS / 2), sizes.slice(ROUNDS / 2)].map((half) => Math.max(...half));
for (const [early, late] of [kept, resident].map(peaks)) assert.ok(late < 1.05 * early, 'memory keeps growing');
process.exit();
