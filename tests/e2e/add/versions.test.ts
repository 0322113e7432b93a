import { describe, expect, test } from 'vitest';
import { sandbox, skillsNamed } from '../../support/sandbox.ts';

describe('versions', () => {
  test('a range takes the newest release; a ref, a commit and a tag prefix work too', () => {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a'), 'v1.9.0');
    const middle = repo.commit({ x: '1' });
    const newest = repo.commit({ x: '2' }, 'v1.10.0');
    repo.commit({ x: '3' }, 'v1.11.0-beta.1');
    const prefixed = repo.commit({ x: '4' }, 'skill-v3.0.0');
    const pinOf = (suffix) => world.project(`p${Math.random()}`).json('add', repo.url + suffix).sources[0].commit;
    expect([pinOf('@^1'), pinOf('@v1.10.0'), pinOf(`#${middle.slice(0, 8)}`), pinOf('')]).toEqual([
      newest,
      newest,
      middle,
      prefixed,
    ]);
    const project = world
      .project()
      .write({ 'skill-central.yaml': 'sources:\n  up: { git: ../up, version: 3, tagPrefix: skill-v }\n' });
    expect(project.json('install').sources[0].tag).toBe('skill-v3.0.0');
  });

  test('a commit that no branch reaches is refused', () => {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a'));
    const fork = repo.commit({ x: '1' });
    repo.git('update-ref', 'refs/pull/1/head', fork);
    repo.git('reset', '--hard', 'HEAD~');
    expect(world.project().fails('UNKNOWN_REF', 'add', `${repo.url}#${fork}`)).toContain(
      'no branch or tag that reaches',
    );
  });

  test('@x is a skill or a ref, and stops when it is both', () => {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a', 'b'));
    repo.git('branch', 'b');
    const project = world.project();
    expect(project.fails('AMBIGUOUS', 'add', `${repo.url}@b`)).toMatch(/#b[^]*--skill b/);
    project.ok('add', `${repo.url}@a`);
    expect(project.ids()).toEqual(['a']);
  });

  test('another version of a source stops and offers --as', () => {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a'), 'v1.0.0');
    repo.commit(skillsNamed('b'), 'v2.0.0');
    const project = world.project();
    project.ok('add', `${repo.url}@^1`);
    expect(project.fails('VERSION_CLASH', 'add', `${repo.url}@^2`)).toContain('--as');
    project.ok('add', `${repo.url}@^2`, '--as', 'next', '--skill', 'b');
    expect(project.skills()).toMatchObject({ a: { source: 'up' }, b: { source: 'next' } });
  });

  test('a SHA-256 repository works', () => {
    const world = sandbox();
    const repo = world.folder('up');
    repo.git('init', '-q', '--object-format=sha256');
    const commit = repo.commit(skillsNamed('a'));
    expect(world.project().json('add', '../up').sources[0].commit).toBe(commit);
  });
});
