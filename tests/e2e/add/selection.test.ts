import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

describe('the right skill', () => {
  test('one id from two sources stops, and each offered way out works', () => {
    const world = sandbox();
    const [a, b] = [world.repo('a', skillsNamed('ui')), world.repo('b', skillsNamed('ui', 'other'))];
    const after = (...flags) => {
      const project = world.project(`p${flags[0]}`);
      project.ok('add', a.url);
      expect(project.fails('ID_CLASH', 'add', b.url)).toMatch(/--layer.*--rename.*--skip-existing/);
      project.ok('add', b.url, ...flags);
      project.ok('add', b.url, ...flags);
      world.teammate(project, `t${flags[0]}`).ok('install', '--frozen');
      return Object.values(project.skills()).map(({ id, source }) => `${id} ${source}`);
    };
    expect(after('--layer', '04-tech-stack')).toEqual(['other b', 'ui b']);
    expect(after('--rename', 'ui=b-ui')).toEqual(['b-ui b', 'other b', 'ui a']);
    expect(after('--skip-existing')).toEqual(['other b', 'ui a']);
  });

  test('two skills of one name are both shown, and neither is picked silently', () => {
    const world = sandbox();
    const repo = world.repo('up', {
      'a/x/SKILL.md': '---\nname: bird\ndescription: One\n---\n',
      'bird/SKILL.md': '---\nname: bird\ndescription: Two\n---\n',
    });
    const project = world.project();
    expect(project.fails('AMBIGUOUS', 'add', repo.url, '--skill', 'bird')).toMatch(/ a\/x\n.* bird\n/);
    project.ok('add', repo.url, '--skill', 'a/x');
    expect(Object.values(project.skills())).toMatchObject([{ description: 'One' }]);
  });

  test('more of a known repository widens one source, at its first commit', () => {
    const world = sandbox();
    world.fakeHosts();
    const repo = world.repo('o/r.git', skillsNamed('a', 'b', 'c'));
    const first = repo.git('rev-parse', 'HEAD');
    const project = world.project();
    project.ok('add', 'o/r/skills/a');
    repo.commit({ 'skills/b/SKILL.md': skillMd('b', 'Changed\n') });
    project.ok('add', 'github:o/r/skills/b', '--layer', '01-global');
    expect(project.lock().sources).toEqual({ 'o-r': expect.objectContaining({ commit: first }) });
    expect(Object.values(project.skills()).map(({ id, layer }) => `${id} ${layer}`)).toEqual([
      'a 02-workflows',
      'b 01-global',
    ]);
    project.ok('add', 'https://github.com/o/r');
    expect(project.ids()).toEqual(['a', 'b', 'c']);
    expect(project.config().sources['o-r'].skills).toBeUndefined();
  });

  test('a source with layers of its own offers its winners, in layers of the same names', () => {
    const world = sandbox();
    const upstream = world.project('up');
    upstream.ok('init');
    upstream.commit({ '.skills/04-tech-stack/debugging-expert.yaml': promptYaml('debugging-expert', 'The override') });
    const project = world.project();
    project.ok('add', '../up');
    const layersOf = (one) => Object.values(one.skills()).map(({ id, layer }) => `${id} ${layer}`);
    expect(layersOf(project)).toEqual(layersOf(upstream));
    expect(project.ok('show', 'debugging-expert')).toContain('The override');
  });

  test('a linked sibling comes too, resolves, and goes when nothing needs it', () => {
    const world = sandbox();
    const repo = world.repo('up', {
      ...skillsNamed('docker-base', 'other'),
      'skills/react-app/SKILL.md': skillMd('react-app', 'See [base](../docker-base/SKILL.md).\n'),
    });
    const project = world.project();
    project.ok('add', repo.url, '--skill', 'react-app,other');
    expect(project.read(project.fileOf('react-app', '../docker-base/SKILL.md'))).toBe(skillMd('docker-base'));
    expect(project.lock().sources.up.skills['docker-base'].via).toEqual(['react-app']);
    project.ok('remove', 'react-app');
    expect(project.ids()).toEqual(['other']);
  });

  test('on any host the whole path is the repository, and the longest ref of a browser URL wins', () => {
    const world = sandbox();
    world.fakeHosts();
    const repo = world.repo('group/sub/repo', skillsNamed('a'));
    repo.git('tag', 'fix');
    repo.git('checkout', '-q', '-b', 'fix/a-1');
    repo.commit(skillsNamed('b'));
    repo.git('checkout', '-q', 'main');
    expect(world.project('plain').json('add', 'https://git.example.com/group/sub/repo').installed).toMatchObject([
      { id: 'a', source: 'sub-repo' },
    ]);
    const project = world.project();
    project.ok('add', 'https://git.example.com/group/sub/repo/-/blob/fix/a-1/skills/b/SKILL.md?plain=1#L3');
    expect(project.config().sources['sub-repo']).toEqual({
      git: 'https://git.example.com/group/sub/repo',
      ref: 'fix/a-1',
      path: 'skills/b',
    });
  });
});

test('a link resolves when its sibling has another id or another layer', () => {
  const world = sandbox();
  const repo = world.repo('up', {
    'a/SKILL.md': skillMd('a', '[x](../shared/SKILL.md)'),
    'shared/SKILL.md': skillMd('shared-utils'),
  });
  const project = world.project();
  const linked = (one) => one.read(`${one.skills().a.location}/../shared/SKILL.md`);
  project.ok('add', repo.url, '--skill', 'a');
  expect(linked(project)).toBe(skillMd('shared-utils'));
  project.ok('add', repo.url, '--skill', 'shared-utils', '--layer', '01-global');
  project.ok('add', repo.url, '--skill', 'a', '--layer', '03-domains');
  const teammate = world.teammate(project);
  teammate.ok('install');
  expect([linked(project), linked(teammate)]).toEqual([skillMd('shared-utils'), skillMd('shared-utils')]);
  project.ok('add', world.repo('other', skillsNamed('shared')).url, '--layer', '03-domains');
  project.ok('remove', 'up');
  expect(Object.keys(project.snapshot('.skills/.cache'))).toEqual([
    '.gitignore',
    '03-domains',
    '03-domains/shared',
    '03-domains/shared/SKILL.md',
  ]);
});
