import { describe, expect, test } from 'vitest';
import { connect, eventually } from '../../support/mcp.ts';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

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
