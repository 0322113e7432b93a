import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { commandsIn } from './support/commands-in.ts';
import { sandbox, skillMd, skillsNamed } from './support/sandbox.ts';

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
