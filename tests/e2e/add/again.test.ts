import { describe, expect, test } from 'vitest';
import { sandbox, skillsNamed } from '../../support/sandbox.ts';

describe('adding a known source again', () => {
  function known(...flags) {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a', 'b', 'c', 'up'), 'v1.0.0');
    const project = world.project();
    project.ok('add', '../up@^1', ...flags);
    return { world, repo, project };
  }

  test('with only a layer, a tag or a name keeps the selection; exclusions add up', () => {
    const picked = known('--skill', 'a').project;
    picked.ok('add', '../up', '--layer', '01-global', '--rename', 'a=z');
    expect(picked.skills()).toEqual({ z: expect.objectContaining({ layer: '01-global' }) });
    const { project } = known('--exclude', 'a');
    project.ok('add', '../up', '--exclude', 'b');
    expect(project.ids()).toEqual(['c', 'up']);
  });

  test('with a narrower range records it', () => {
    const { repo, project } = known();
    project.ok('add', '../up@1.0.0');
    repo.commit({}, 'v1.1.0');
    expect(project.ok('update')).toContain('Up to date');
  });

  test('a typo or an empty selection never means everything', () => {
    const { project } = known('--skill', 'a');
    for (const flag of ['--exclude', '--accept']) project.fails('NOT_FOUND', 'add', '../up', flag, 'typo');
    expect(project.run('add', '../up', '--skill', '').status).toBe(2);
    project.replace('skill-central.yaml', '[a]', '[]');
    project.fails('BAD_CONFIG', 'install');
  });

  test('a name that is both a source and a skill must be spelled out', () => {
    const { project } = known();
    project.fails('AMBIGUOUS', 'remove', 'up');
    project.ok('remove', 'up/up');
    expect(project.ids()).toEqual(['a', 'b', 'c']);
  });

  test('an edit under a YAML anchor does not reach its aliases', () => {
    const { world, project } = known('--skill', 'a,b');
    world.repo('other', skillsNamed('x'));
    project.replace(
      'skill-central.yaml',
      'skills: [a, b]',
      'tags: &shared [t]\n  other:\n    git: ../other\n    tags: *shared',
    );
    project.ok('install');
    project.ok('remove', 'up/');
    expect(project.config().sources).toEqual({ other: { git: '../other', tags: ['t'] } });
  });
});

test('adding a source again with another layer says that its skills moved', () => {
  const world = sandbox();
  const [repo, project] = [world.repo('up', skillsNamed('a')), world.project()];
  project.ok('add', repo.url);
  expect(project.ok('add', repo.url, '--layer', '01-global')).toMatch(/Moved 1 skill to another layer\n$/);
});
