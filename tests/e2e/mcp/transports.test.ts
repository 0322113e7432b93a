import { spawnSync } from 'node:child_process';
import http from 'node:http';
import { describe, expect, test } from 'vitest';
import { connect, listen } from '../../support/mcp.ts';
import { initialized } from '../../support/projects.ts';
import { BINARY, promptYaml, sandbox } from '../../support/sandbox.ts';

describe('stdio', () => {
  test('answers a bare request and every malformed one, and exits at the end of input', () => {
    const project = initialized({ '.skills/01-global/bad.yaml': '[' });
    const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
    const input = [
      'not json',
      '{"id":1}',
      request(2, 'ping', { pad: 'x'.repeat(5 * 2 ** 20) }),
      request(3, 'nope'),
      request(4, 'tools/call', { name: 'search_skills', arguments: { query: 'git' } }),
      request(5, 'prompts/list'),
    ].join('\n');
    const { status, stdout } = spawnSync(process.execPath, [BINARY, 'mcp'], {
      cwd: project.dir,
      env: project.env,
      input,
      encoding: 'utf8',
    });
    const replies = new Map(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
        .map((reply) => [reply.id, reply]),
    );
    expect([status, replies.size]).toEqual([0, 6]);
    expect(replies.get(2).error.message).toContain('4 MB');
    expect(replies.get(4).result.content[0].text).toContain('commit-conventions');
    expect(replies.get(5).result.prompts.map(({ name }) => name)).toContain('debugging-expert');
  });

  test('serves just the folders given, and logs to a file', async () => {
    const project = initialized({ 'low/a.yaml': promptYaml('a', 'Low'), 'high/a.yaml': promptYaml('a', 'High') });
    const client = await connect(project, { args: ['low', 'high', '--log', 'mcp.log'] });
    expect([await client.promptNames(), await client.prompt('a')]).toEqual([['skills:compose', 'a'], 'High']);
    expect(project.read('mcp.log')).toContain('prompts/get');
    expect(project.ok('mcp', 'low', '--list-skills')).toMatch(/^a +low/);
  });
});

describe('HTTP', () => {
  const PING = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' });
  const post = (url, headers = {}, body = PING) =>
    new Promise((resolve, reject) => {
      const accept = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
      http
        .request(url, { method: 'POST', agent: false, headers: { ...accept, ...headers } }, (response) =>
          resolve(response.resume().statusCode),
        )
        .on('error', reject)
        .end(body);
    });

  test('checks Host, Origin, path, size and form', async () => {
    const { url } = await listen(sandbox().project(), '--transport', 'http', '--allow-host', 'skills.example');
    const statuses = [
      await post(url, { host: 'evil.example' }),
      await post(url, { origin: 'https://evil.example' }),
      await post(`${url}/other`),
      await post(url, { 'content-length': 5 * 2 ** 20 }),
      await post(url, {}, '{'),
      await post(url, { host: 'skills.example' }),
      await post(url),
    ];
    expect(statuses).toEqual([403, 403, 404, 413, 400, 200, 200]);
  });

  test('will not go beyond loopback without a token, and asks for one that is set', async () => {
    const project = sandbox().project();
    project.fails('TOKEN_REQUIRED', 'mcp', '--transport', 'http', '--host', '0.0.0.0');
    project.env.SKILL_CENTRAL_TOKEN = 'sesame';
    const { url } = await listen(project, '--transport', 'http');
    expect([
      await post(url),
      await post(url, { authorization: 'Bearer other' }),
      await post(url, { authorization: 'Bearer sesame' }),
    ]).toEqual([401, 401, 200]);
  });
});
