import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox, skillsNamed } from '../support/sandbox.ts';

describe('what is fetched', () => {
  test.each(['app', 'my-skills'])('from %s only the skill is fetched and written', (name) => {
    const world = sandbox();
    const repo = world.repo(name, {
      ...skillsNamed('a'),
      'big.bin': Buffer.alloc(200 * 2 ** 20),
      [`${'d'.repeat(150)}/${'f'.repeat(150)}`]: 'x',
    });
    const project = world.project();
    project.ok('add', repo.url);
    expect(Object.keys(project.snapshot('.skills/.cache'))).toEqual([
      '.gitignore',
      '02-workflows',
      '02-workflows/a',
      '02-workflows/a/SKILL.md',
    ]);
    const [cached] = fs.readdirSync(world.home.path('cache/git-v1'));
    const objects = world.home.git(
      `--git-dir=cache/git-v1/${cached}`,
      'cat-file',
      '--batch-all-objects',
      '--batch-check',
    );
    expect(objects.match(/ blob /g)).toHaveLength(1);
  });

  test.each(['2', '0'])('a cold install fetches the commit, then all files at once, on protocol %s', (protocol) => {
    const world = sandbox();
    const large = (fill) => Buffer.alloc(2 * 2 ** 20, fill);
    const files = { 'skills/a/one.png': large(1), 'skills/a/two.png': large(2), 'skills/b/copy.png': large(1) };
    const repo = world.repo('my-skills', { ...skillsNamed('a', 'b'), ...files });
    const project = world.project();
    project.git('config', '--global', 'protocol.version', protocol);
    project.ok('add', repo.url, '--layer', '01-global');
    const teammate = world.teammate(project);
    const calls = world.spyOnGit(teammate);
    teammate.ok('install');
    expect(calls().filter((call) => call === 'fetch')).toHaveLength(2);
    for (const one of [project, teammate])
      expect(one.snapshot('.skills/.cache/01-global')).toEqual(repo.snapshot('skills'));
  });

  test("a skill's symlink costs a cold install no further fetch", () => {
    const world = sandbox();
    const files = { 'skills/a/notes.md': 'Notes', 'skills/a/README.md': { link: 'notes.md' } };
    const project = world.project();
    project.ok('add', world.repo('app', { ...skillsNamed('a'), ...files }).url);
    const teammate = world.teammate(project);
    const calls = world.spyOnGit(teammate);
    teammate.ok('install');
    expect(calls().filter((call) => call === 'fetch')).toHaveLength(2);
    expect(teammate.snapshot('.skills/.cache')).toEqual(project.snapshot('.skills/.cache'));
  });

  test('an update fetches no file again', () => {
    const world = sandbox();
    const repo = world.repo('my-skills', { ...skillsNamed('a'), 'skills/a/noise': randomBytes(100_000) });
    const project = world.project();
    project.ok('add', repo.url);
    repo.commit({ 'README.md': 'News' });
    project.ok('update');
    const packs = Object.entries(world.home.snapshot('cache/git-v1')).filter(([file]) => file.endsWith('.pack'));
    expect(packs.filter(([, content]) => content.length > 100_000)).toHaveLength(1);
  });

  test.each([['blob:none'], ['tree']])('from a server whose only filter is %s', (filter) => {
    const world = sandbox();
    const repo = world.repo('my-skills', skillsNamed('a'));
    repo.git('config', 'uploadpackfilter.allow', 'false');
    repo.git('config', `uploadpackfilter.${filter}.allow`, 'true');
    const project = world.project();
    project.ok('add', repo.url);
    repo.commit(skillsNamed('b'));
    project.ok('update');
    expect(project.ids()).toEqual(['a', 'b']);
  });
});
