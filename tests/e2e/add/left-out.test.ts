import { describe, expect, test } from 'vitest';
import { commandsIn } from '../../support/commands-in.ts';
import { sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

describe('skills that a source only points to', () => {
  function withSubmodules(files) {
    const world = sandbox();
    world.fakeHosts();
    const repo = world.repo('o/up.git', files);
    const urls = { one: 'https://github.com/o/one.git', two: '../two.git' };
    for (const [name, url] of Object.entries(urls)) {
      const inner = world.repo(`o/${name}.git`, skillsNamed(name));
      repo.git('clone', '-q', inner.dir, `vendor/${name}`);
      repo.append('.gitmodules', `[submodule "${name}"]\n\tpath = vendor/${name}\n\turl = ${url}\n`);
      inner.commit(skillsNamed(`later-${name}`));
    }
    repo.commit();
    return { repo, project: world.project() };
  }

  test('in submodules: the commands get them, at the recorded commits', () => {
    const { project } = withSubmodules({});
    expect(commandsIn(project.fails('NO_SKILLS', 'add', 'o/up/vendor/two/skills/two'))).toMatchObject([
      ['add', expect.stringContaining('/o/two.git#'), '--skill', 'skills/two'],
    ]);
    for (const command of commandsIn(project.fails('NO_SKILLS', 'add', 'o/up'))) project.ok(...command);
    expect(project.ids()).toEqual(['one', 'two']);
  });

  test('beside skills of its own: `add` and `--list` say so, and `update` does not repeat it', () => {
    const { repo, project } = withSubmodules(skillsNamed('own'));
    const [listing] = commandsIn(project.fails('NOT_FOUND', 'add', 'o/up', '--skill', 'two'));
    expect(commandsIn(project.ok(...listing))).toHaveLength(2);
    expect(commandsIn(project.ok('add', 'o/up'))).toHaveLength(2);
    repo.commit({ 'README.md': 'News' });
    expect(commandsIn(project.ok('update'))).toEqual([]);
  });

  test('in a marketplace: only what `add` takes is offered, and quoted', () => {
    const world = sandbox();
    world.fakeHosts();
    world.repo('o/whole.git', skillsNamed('a'));
    const odd = "it's $(odd)";
    const part = world.repo('o/part.git', { [`${odd}/skills/b/SKILL.md`]: skillMd('b') }, 'v1');
    part.commit({ 'more/c/SKILL.md': skillMd('c'), ...skillsNamed('unlisted') });
    const plugins = [
      { name: 'whole', source: { source: 'github', repo: 'o/whole' } },
      { name: 'old', source: { source: 'git-subdir', url: 'o/part', path: odd, ref: 'v1' } },
      { name: 'new', source: { source: 'git-subdir', url: 'o/part', path: 'more' } },
      { name: 'shell', source: { source: 'command', command: 'true' } },
      { name: 'transport', source: { source: 'url', url: 'ext::true' } },
      { name: 'local', source: { source: 'url', url: `${world.root}/o/whole.git` } },
    ];
    world.repo('o/market.git', { '.claude-plugin/marketplace.json': JSON.stringify({ plugins }) });
    const project = world.project();
    const commands = commandsIn(project.fails('NO_SKILLS', 'add', 'o/market'));
    for (const command of commands) project.ok(...command);
    expect([commands.length, project.ids()]).toEqual([3, ['a', 'b', 'c']]);
  });
});

describe('what a local add does not copy', () => {
  test('dot files are counted and named, and litter is not', () => {
    const project = sandbox()
      .project()
      .write({
        ...skillsNamed('a'),
        'skills/a/templates/.prettierrc': '',
        'skills/a/.env': '',
        'skills/a/.DS_Store': '',
      });
    expect(project.ok('add', './skills')).toMatch(
      /left out 2 hidden files.*\n {2}skills\/a\/.env\n.*templates\/.prettierrc\n/,
    );
  });

  test('skills that cannot be read are counted and named, and the rest land', () => {
    const project = sandbox().project();
    const unreadable = ['skills/folder', 'skills/main/SKILL.md', 'skills/part/x.md'];
    project.write({
      ...skillsNamed('a', 'folder', 'main', 'part'),
      'skills/part/x.md': '',
      'skills/broken/SKILL.md': '# Title',
      'skills/dangling/SKILL.md': { link: 'nowhere' },
    });
    for (const file of unreadable) project.chmod(file, 0);
    const output = project.ok('add', './skills');
    const refusal = project.run('add', './skills', '--skill', 'part');
    for (const file of unreadable) project.chmod(file, 0o755);
    expect([project.ids(), refusal.status]).toEqual([['a'], 1]);
    for (const text of ['left out 5 skills', ...unreadable, 'skills/broken', 'skills/dangling'])
      expect(output).toContain(text);
  });

  test('a skill behind a symlink comes with its command', () => {
    const project = sandbox()
      .project()
      .write({
        ...skillsNamed('a'),
        'store/b/SKILL.md': skillMd('b'),
        'skills/b': { link: '../store/b' },
        'skills/same': { link: 'a' },
      });
    const output = project.ok('add', './skills');
    project.ok(...commandsIn(output)[0]);
    expect([output, project.ids()]).toEqual([expect.stringContaining('left out 1 skill'), ['a', 'b']]);
  });
});

test('piped, `add` and `remove` name every skill', () => {
  const world = sandbox();
  const ids = Array.from({ length: 30 }, (_, index) => `a-long-name-${index}`);
  const project = world.project();
  for (const output of [project.ok('add', world.repo('up', skillsNamed(...ids)).url), project.ok('remove', 'up')])
    expect(output.match(/a-long-name-\d+/g).sort()).toEqual(ids.toSorted());
});

test('--list heeds the options that choose', () => {
  const world = sandbox();
  const repo = world.repo('up', { ...skillsNamed('a', 'b'), 'examples/c/SKILL.md': skillMd('c') }, 'p1.0.0');
  repo.commit(skillsNamed('later'));
  const project = world.project();
  const listed = (...flags) =>
    project.json('add', '../up@^1', '--tag-prefix', 'p', '--list', ...flags).skills.map(({ id }) => id);
  expect([listed(), listed('--exclude', 'a'), listed('--skill', 'a,examples/c', '--rename', 'a=z')]).toEqual([
    ['a', 'b'],
    ['b'],
    ['z', 'c'],
  ]);
  project.fails('NOT_FOUND', 'add', '../up', '--list', '--skill', 'typo');
});
