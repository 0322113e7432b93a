import { createHash } from 'node:crypto';
import { SkillsClient } from '@modelcontextprotocol/client/ext/skills';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { connect } from '../../support/mcp.ts';
import { initialized } from '../../support/projects.ts';
import { skillMd } from '../../support/sandbox.ts';

const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]);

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
