import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { commandsIn } from '../../support/commands-in.ts';
import { connect } from '../../support/mcp.ts';
import { sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 6);
const pathsIn = (project) => Object.values(project.lock().sources.up.skills).map(({ path }) => path);
const called = (name) => `---\nname: ${name}\ndescription: The same for all\n---\nText of ${name}.\n`;
const IN_CHINESE = {
  'skills/翻译/SKILL.md': called('中英互译'),
  'skills/ab-选题/SKILL.md': called('ab-选题'),
  'skills/ab-复盘/SKILL.md': called('ab-复盘'),
};

describe('a skill that copies the name and description of another', () => {
  const copy = { 'skills/aaa/SKILL.md': skillMd('bird', 'A longer text, and not the same.\n'), 'skills/aaa/x.md': '' };

  test('loses to the folder that bears the name, is mentioned, and can still be taken', () => {
    const world = sandbox();
    const repo = world.repo('up', { ...skillsNamed('bird'), ...copy, '.claude/skills/bird/SKILL.md': skillMd('bird') });
    const project = world.project();
    const commands = commandsIn(project.ok('add', repo.url, '--skill', 'bird'));
    expect([pathsIn(project), commands]).toEqual([['skills/bird'], [['add', '../up', '--skill', 'skills/aaa']]]);
    project.ok(...commands[0]);
    expect([pathsIn(project), project.json('show', 'bird').text]).toEqual([
      ['skills/bird', 'skills/aaa'],
      'Text of bird.\n',
    ]);
    expect(world.project('other').json('add', repo.url, '--list', '--skill', 'aaa').skills).toMatchObject([
      { path: 'skills/aaa' },
    ]);
  });

  test('stays if it is locked, and the other is mentioned', () => {
    const world = sandbox();
    const repo = world.repo('up', copy);
    const project = world.project();
    project.ok('add', repo.url, '--skill', 'bird');
    repo.commit(skillsNamed('bird'));
    expect(project.ok('update')).toContain('--skill skills/bird');
    expect(pathsIn(project)).toEqual(['skills/aaa']);
  });
});

describe('a name in any script', () => {
  test('picks, excludes and renames its own skill, and no other', () => {
    const world = sandbox();
    const repo = world.repo('up', { ...IN_CHINESE, ...skillsNamed('ab'), 'skills/n/SKILL.md': called('Node.js 助手') });
    const project = world.project();
    const listed = (...flags) => project.json('add', repo.url, '--list', ...flags).skills.map(({ path }) => path);
    expect(
      ['翻译', '中英互译', 'AB-选题', 'ab', 'Node.js 助手', '翻*'].flatMap((name) => listed('--skill', name)),
    ).toEqual(['skills/翻译', 'skills/翻译', 'skills/ab-选题', 'skills/ab', 'skills/n', 'skills/翻译']);
    project.fails('NOT_FOUND', 'add', repo.url, '--skill', 'ab-别的');
    project.ok('add', repo.url, '--exclude', 'ab-复盘,n', '--rename', '翻译=translate');
    expect(project.ids()).toEqual(['ab', `ab-${hash('ab-选题')}`, 'translate']);
    world.teammate(project).ok('install', '--frozen');
  });

  test('makes no duplicates in a layer, and a local copy keeps its folder', () => {
    const project = sandbox().project().write(IN_CHINESE);
    project.ok('add', './skills', '--layer', '01-global');
    expect(project.ok('add', './skills')).toContain('Nothing new');
    expect(project.snapshot('.skills/01-global')).toMatchObject(project.snapshot('skills'));
    expect([project.ids().length, project.findings().filter(({ severity }) => severity === 'error')]).toEqual([3, []]);
  });

  test('keeps the id that a lock has, and what a config excludes by such an id stays out', () => {
    const world = sandbox();
    const repo = world.repo('up', IN_CHINESE);
    const project = world.project();
    project.ok('add', repo.url, '--exclude', 'ab-复盘');
    for (const file of ['skill-central.yaml', 'skill-central.lock'])
      project.replace(file, /"?ab-复盘"?/, `ab-${hash('skills/ab-复盘')}`);
    project.replace('skill-central.lock', `ab-${hash('ab-选题')}:`, 'ab:');
    const teammate = world.teammate(project);
    teammate.ok('install', '--frozen');
    repo.commit({ 'README.md': 'News' });
    teammate.ok('update');
    expect(teammate.ids()).toEqual(['ab', `skill-${hash('翻译')}`]);
  });
});

test('whatever a skill calls itself adds, shows, patches and removes it', async () => {
  const world = sandbox();
  const repo = world.repo('up', IN_CHINESE);
  const project = world.project().write({ '.skills/cd-写作/SKILL.md': called('写作助手') });
  for (const name of ['翻译', 'ab-选题', 'ab-复盘']) project.ok('add', `${repo.url}@${name}`);
  const client = await connect(project);
  for (const [name, declared] of [
    ['翻译', '中英互译'],
    ['中英互译', '中英互译'],
    ['ab-复盘', 'ab-复盘'],
    ['cd-写作', '写作助手'],
    ['cd', '写作助手'],
  ]) {
    const { id, text } = project.json('show', name);
    expect([text, project.json('why', name).id]).toEqual([`Text of ${declared}.\n`, id]);
    expect((await client.call('load_skill', { id: name })).text).toContain(text);
  }
  project.append(project.fileOf(`ab-${hash('ab-复盘')}`), 'Mine\n');
  project.ok('patch', 'ab-复盘');
  project.fails('NOT_FOUND', 'remove', 'ab');
  project.ok('remove', '中英互译', 'ab-选题');
  project.ok('update');
  expect(Object.values(project.lock().sources.up.skills)).toMatchObject([
    { path: 'skills/ab-复盘', patch: expect.any(String) },
  ]);
});

test('a name that two skills bear means neither', () => {
  const world = sandbox();
  const project = world.project();
  project.ok('add', world.repo('up', { 'a/SKILL.md': called('助手'), 'b/SKILL.md': called('助手') }).url);
  expect(project.fails('AMBIGUOUS', 'show', '助手')).toContain('`a`, `b`');
  expect(project.fails('AMBIGUOUS', 'remove', '助手')).toContain('`up/a`, `up/b`');
});
