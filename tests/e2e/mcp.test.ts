import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import http from 'node:http';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { connect, eventually, listen } from '../support/mcp.ts';
import { BINARY, promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]);

function initialized(files = {}) {
  const project = sandbox().project();
  project.ok('init');
  return project.write(files);
}

describe.each([
  [1, 'stdio'],
  [2, 'stdio'],
  [1, 'http'],
  [2, 'http'],
  [1, 'sse'],
])('SDK %i over %s', (sdk, transport) => {
  test('prompts, tools, resources and completion', async () => {
    const project = initialized({
      '.skills/03-domains/pic/SKILL.md': skillMd('pic', 'Look\n', 'allowed-tools: Read\n'),
      '.skills/03-domains/pic/a b.png': PNG,
      '.skills/03-domains/pic/lib/__init__.py': 'pass',
      '.skills/03-domains/pic/.env': 'SECRET',
      '.skills/03-domains/packed.skill': zipSync({
        'packed/SKILL.md': Buffer.from(skillMd('packed')),
        'packed/x.ts': Buffer.from('é'),
      }),
    });
    const client = await connect(project, { sdk, transport });
    expect(client.getInstructions()).toMatch(/search_skills[^]*debugging-expert/);
    expect(await client.prompt('skills:compose', { tags: 'DEBUG, docker' })).toMatch(
      /^# Debugging\n[^]*\n\n---\n\n# Containers/,
    );
    await expect(client.prompt('skills:compose', { tags: 'dokcer' })).rejects.toThrow('`docker`');

    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      'search_skills',
      'load_skill',
      'fetch_resource',
      'commit-conventions',
      'packed',
      'pic',
      'writing-a-skill',
    ]);
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
    expect(await client.call('commit-conventions', { type: 'fix' })).toMatchObject({
      isError: true,
      text: expect.stringContaining('`summary` is required'),
    });
    expect(
      (await client.call('load_skill', { id: 'commit-conventions', arguments: { type: 'fix', summary: 'mend it' } }))
        .text,
    ).toContain('summary: mend it');
    expect((await client.call('search_skills', { query: 'my nginx proxy drops websockets' })).text).toMatch(
      /^- container-infra/,
    );
    const { text } = await client.call('pic', { task: 'Find the cat' });
    expect(text).toMatch(
      /allowed_tools: Read[^]*Look[^]*skill:\/\/pic\/a%20b.png\n- skill:\/\/pic\/lib\/__init__.py\n[^]*Find the cat/,
    );
    expect(text.includes(project.dir)).toBe(transport === 'stdio');

    const read = async (uri) => (await client.readResource({ uri })).contents[0];
    expect(await read('skill://pic/a%20b.png')).toMatchObject({ mimeType: 'image/png', blob: PNG.toString('base64') });
    expect(await read('resource://skillz/packed/x.ts')).toMatchObject({ mimeType: 'text/typescript', text: 'é' });
    expect((await client.call('fetch_resource', { resource_uri: 'skill://pic/lib' })).text).toBe(
      'skill://pic/lib/__init__.py\n',
    );
    for (const path of [
      '.env',
      '../../../skill-central.yaml',
      '%2e%2e/container-infra.yaml',
      '..%2Fcontainer-infra.yaml',
    ]) {
      await expect(read(`skill://pic/${path}`)).rejects.toThrow(/not found/i);
      expect((await client.call('fetch_resource', { resource_uri: `skill://pic/${path}` })).isError).toBe(true);
    }
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toContain('skill://packed/x.ts');
    const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates;
    const complete = async (ref, name, value) =>
      (await client.complete({ ref, argument: { name, value } })).completion.values;
    expect(await complete({ type: 'ref/resource', uri: uriTemplate }, 'id', 'p')).toEqual(['packed', 'pic']);
    expect(await complete({ type: 'ref/prompt', name: 'skills:compose' }, 'tags', 'git,do')).toEqual(['git,docker']);
  });
});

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

describe('the budget', () => {
  test.each([20, 1000, 10_000])(
    'is at most 16 KB at %i skills, and every client can list and reach them',
    async (size) => {
      const ids = Array.from({ length: size }, (_, n) => `skill-${n}`);
      const description = '説明 "quoted" '.repeat(size === 20 ? 60 : 12);
      const fileOf = (id, n) =>
        n % 5 === 0
          ? [
              `.skills/${id}.yaml`,
              `id: ${id}\nname: x\ndescription: ${description}\ntype: tool\nprompt: Text of ${id}\ninputSchema: { anyOf: [{ properties: { a: true } }] }\n`,
            ]
          : [`.skills/${id}/SKILL.md`, `---\nname: ${id}\ndescription: ${description}\n---\nText of ${id}`];
      const client = await connect(
        sandbox()
          .project()
          .write(Object.fromEntries(ids.map(fileOf))),
      );
      const listing = await client.listTools();
      expect(Buffer.byteLength(JSON.stringify(listing) + client.getInstructions())).toBeLessThanOrEqual(16_000);
      expect(Buffer.byteLength(client.getInstructions())).toBeLessThanOrEqual(2048);
      expect(listing.tools.length).toBeLessThanOrEqual(30);
      expect(JSON.stringify(listing)).not.toContain('anyOf');
      expect(await client.promptNames()).toHaveLength(size * 0.8 + 1);

      let [resources, cursor] = [0, undefined];
      do {
        const page = await client.listResources({ cursor });
        [resources, cursor] = [resources + page.resources.length, page.nextCursor];
      } while (cursor);
      expect(resources).toBe(Math.min(size * 0.8, 2000));
      for (const id of ids.filter((_, n) => n % Math.ceil(size / 97) === 0)) {
        expect((await client.call('search_skills', { query: id, limit: 1 })).text).toMatch(new RegExp(`^- ${id}\\b`));
        expect((await client.call('load_skill', { id })).text).toContain(`Text of ${id}`);
      }
    },
  );

  test('--tools forces either end, and a skill off the list can still be called', async () => {
    const project = sandbox()
      .project()
      .write(Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`.skills/s${n}/SKILL.md`, skillMd(`s${n}`)])));
    const [all, search] = await Promise.all(
      ['all', 'search'].map((mode) => connect(project, { args: ['--tools', mode] })),
    );
    expect([(await all.listTools()).tools.length, (await search.listTools()).tools.length]).toEqual([43, 3]);
    expect((await search.call('s7')).text).toContain('Text of s7');
  });

  test('a long skill comes in parts that join up', async () => {
    const body = `${'A line of 文字.\n'.repeat(1500)}${'😀'.repeat(5000)}`;
    const client = await connect(
      sandbox()
        .project()
        .write({ '.skills/long/SKILL.md': skillMd('long', body) }),
    );
    const parts = [];
    do parts.push((await client.call('load_skill', { id: 'long', part: parts.length + 1 })).text);
    while (parts.at(-1).includes('Call load_skill'));
    expect(Math.max(...parts.map((part) => Buffer.byteLength(part)))).toBeLessThanOrEqual(8000);
    expect(parts.map((part) => part.replace(/\n\[Part .*\]$/, '')).join('')).toContain(body);
  });

  test('a skill for people only is a prompt and nothing else', async () => {
    const client = await connect(
      sandbox()
        .project()
        .write({ '.skills/deploy/SKILL.md': skillMd('deploy', 'Go', 'disable-model-invocation: true\n') }),
    );
    expect([await client.prompt('deploy'), (await client.listTools()).tools.length]).toEqual(['Go', 3]);
    expect((await client.call('load_skill', { id: 'deploy' })).isError).toBe(true);
    expect((await client.call('fetch_resource', { resource_uri: 'skill://deploy/SKILL.md' })).isError).toBe(true);
    expect((await client.call('search_skills', { query: 'deploy' })).text).toContain('No skill');
  });
});

test('the Skills extension publishes every prompt skill as a valid SKILL.md whose digest holds', async () => {
  const project = initialized({
    '.skills/01-global/odd/SKILL.md':
      '\n---\nname: Odd One\ndescription: Use when: #1 fails\nmetadata:\n  n: 3\nhooks:\n  a: [{ b: "c: d" }]\n---\nBody\n',
    '.skills/01-global/odd/ref/a.md': 'A',
  });

  const client = await connect(project, { sdk: 2 });
  const listed = (await new SkillsClient(client).list()).skills;
  expect(listed.map(({ frontmatter }) => frontmatter.name)).toEqual([
    'architectural-mindset',
    'container-infra',
    'debugging-expert',
    'odd',
    'writing-a-skill',
  ]);
  expect(listed[3].frontmatter).toMatchObject({ description: 'Use when: #1 fails', metadata: { n: '3' } });
  for (const { uri, digest } of listed.flatMap(({ resources }) => resources)) {
    const [{ text }] = (await client.readResource({ uri })).contents;
    expect(`sha256:${createHash('sha256').update(text).digest('hex')}`).toBe(digest);
  }
  expect((await client.readResource({ uri: listed[4].uri })).contents[0].text).toBe(
    project.read('.skills/02-workflows/writing-a-skill/SKILL.md'),
  );
});

describe('live', () => {
  test('edits, adds and breakage show without a restart', async () => {
    const world = sandbox();
    const project = world.project();
    project.ok('init');
    const client = await connect(project);
    const notices = [];
    client.fallbackNotificationHandler = async ({ method }) => notices.push(method);
    project.write({ '.skills/01-global/fresh.yaml': promptYaml('fresh', 'One') });
    await eventually(() => expect(notices).toContain('notifications/prompts/list_changed'));
    project.write({ '.skills/01-global/fresh.yaml': promptYaml('fresh', 'Two') });
    expect(await client.prompt('fresh')).toBe('Two');

    project.ok('add', world.repo('up', skillsNamed('added')).url);
    expect(await client.prompt('added')).toContain('Text of added');
    project.append(project.fileOf('added'), 'Mine');
    expect((await client.call('load_skill', { id: 'added' })).text).toContain('edited by hand');

    const config = project.read('skill-central.yaml');
    project.write({ '.skills/01-global/fresh.yaml': 'id: [', '.skills/03-domains': null });
    await eventually(async () =>
      expect(await client.promptNames()).toEqual([
        'skills:compose',
        'added',
        'architectural-mindset',
        'debugging-expert',
        'writing-a-skill',
      ]),
    );
    notices.length = 0;
    project.write({ 'skill-central.yaml': 'layers: [' });
    await eventually(() => expect(notices).not.toEqual([]));
    expect(await client.promptNames()).toHaveLength(5);
    project.write({ 'skill-central.yaml': config, '.skills/03-domains/back.yaml': promptYaml('back') });
    await eventually(async () => expect(await client.promptNames()).toContain('back'));
  });

  test("another pin's copy is not served, and --install mends that", async () => {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a'));
    const project = world.project();
    project.ok('add', repo.url);
    repo.commit({ 'skills/a/SKILL.md': skillMd('a', 'New') });
    const teammate = world.teammate(project);
    teammate.ok('update');
    project.write({ 'skill-central.lock': teammate.read('skill-central.lock') });
    const stale = await connect(project);
    expect(stale.getInstructions()).toContain('skill-central install');
    await expect(stale.prompt('a')).rejects.toThrow('not installed');
    const mending = await connect(project, { args: ['--install'] });
    await eventually(async () => expect(await mending.prompt('a')).toBe('New'));
  });

  test('a pattern that backtracks for minutes does not hold the server up', async () => {
    const slow =
      'id: slow\nname: x\ndescription: x\ntype: tool\ninputSchema: { properties: { a: { type: string, pattern: "^(a+)+$" } } }\n';
    const client = await connect(sandbox().project().write({ '.skills/slow.yaml': slow }));
    expect(await client.call('slow', { a: `${'a'.repeat(60)}!` })).toMatchObject({
      isError: true,
      text: expect.stringContaining('limit'),
    });
    expect((await client.call('slow', { a: 'aaa' })).isError).toBe(false);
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
