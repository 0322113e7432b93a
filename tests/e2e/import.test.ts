import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { commandsIn } from '../support/commands-in.ts';
import { sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

function upstream() {
  const world = sandbox();
  for (const home of ['home', 'teammate-home']) world.fakeHosts(home);
  return {
    world,
    repo: world.repo('o/r.git', {
      ...skillsNamed('a', 'b', 'c'),
      'examples/held/SKILL.md': { link: '../../held.md' },
      'held.md': skillMd('held'),
    }),
    project: world.project(),
  };
}

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const fromGitHub = (id, fields = {}) => ({
  source: 'o/r',
  sourceType: 'github',
  skillPath: `skills/${id}/SKILL.md`,
  ...fields,
});
const lockOf = (version, skills) => JSON.stringify({ version, skills });

test('from skills-lock.json: says what differs and what it could not carry over, and leaves the file', () => {
  const { world, repo, project } = upstream();
  const entry = (id) => ({
    source: 'o/r',
    sourceType: 'github',
    skillPath: `skills/${id}/SKILL.md`,
    computedHash: createHash('sha256')
      .update(`SKILL.md${skillMd(id)}`)
      .digest('hex'),
  });
  const text = JSON.stringify({
    version: 1,
    skills: { a: entry('a'), b: entry('b'), here: { source: './here', sourceType: 'local' } },
  });
  repo.commit({ 'skills/b/SKILL.md': skillMd('b', 'Changed') });
  project.write({ 'skills-lock.json': text, 'here/SKILL.md': skillMd('here') });
  expect(project.json('import')).toMatchObject({ differing: ['b'], skipped: [{ name: 'here' }], failed: false });
  const once = project.snapshot();
  project.ok('import');
  expect([project.ids(), project.read('skills-lock.json'), project.snapshot()]).toEqual([['a', 'b'], text, once]);
  world.teammate(project).ok('install', '--frozen');
});

test('from agents.toml: keeps the recorded commit, and one failing source does not hold up the rest', () => {
  const { world, repo, project } = upstream();
  const commit = repo.git('rev-parse', 'HEAD');
  repo.commit(skillsNamed('later'));
  project.write({
    'agents.toml':
      'version = 1\n[[skills]]\nname = "x"\nsource = "o/missing"\n[[skills]]\nname = "*"\nsource = "o/r"\nexclude = ["c"]\n[[mcp]]\nname = "m"\n',
    'agents.lock': `version = 1\n[skills.a]\nsource = "o/r"\nresolved_url = "https://github.com/o/r.git"\nresolved_path = "skills/a"\nresolved_commit = "${commit}"\n[skills.held]\nsource = "o/r"\nresolved_path = "examples/held"\n`,
  });
  const { status, stdout } = project.run('import');
  expect([status, stdout]).toEqual([1, expect.stringMatching(/not carried over: mcp[^]*not carried over: x/)]);
  expect([project.ids(), project.lock().sources['o-r'].commit]).toEqual([['a', 'held'], commit]);
  world.teammate(project).ok('install', '--frozen');
});

test('from skills-lock.json of version 2, whose hash may be empty', () => {
  const { repo, project } = upstream();
  repo.commit({
    'skills/a/metadata.json': '{}',
    'skills/a/__pycache__/x.pyc': 'x',
    'skills/a/Z.md': 'one\r\n',
    'skills/a/inner.md': { link: 'Z.md' },
    'skills/a/outer.md': { link: '../../held.md' },
  });
  const files = { 'SKILL.md': skillMd('a'), 'Z.md': 'one\n', 'inner.md': 'one\n' };
  const computedHash = sha256(
    Object.entries(files)
      .map(([file, text]) => `${file}\0${text.length}\0${text}`)
      .join(''),
  );
  const skills = {
    a: fromGitHub('a', { computedHash }),
    b: fromGitHub('b', { computedHash }),
    c: fromGitHub('c', { computedHash: '' }),
  };
  project.write({ 'skills-lock.json': lockOf(2, skills) });
  expect(project.json('import')).toMatchObject({ differing: ['b'], skipped: [], failed: false });
  expect(project.ids()).toEqual(['a', 'b', 'c']);
});

test.each(['true', 'false'])('line ends that git converted are no difference, with autocrlf %s', (autocrlf) => {
  const { world, repo, project } = upstream();
  const files = { 'logo.png': 'a\0\n', 'raw.txt': 'a\n', 'run.ps1': 'a\nb\n', 'run.sh': 'a\n' };
  repo.commit({
    '.gitattributes': '# Scripts\n*.ps1 text eol=crlf\n*.sh eol=lf\n/skills/a/raw.txt -text\n',
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`skills/a/${file}`, text])),
  });
  world.home.git('clone', '-q', '-c', `core.autocrlf=${autocrlf}`, repo.dir, 'checkout');
  const hashed = [...Object.keys(files), 'SKILL.md'].map((file) => file + world.home.read(`checkout/skills/a/${file}`));
  project.write({ 'skills-lock.json': lockOf(1, { a: fromGitHub('a', { computedHash: sha256(hashed.join('')) }) }) });
  expect(project.json('import')).toMatchObject({ skipped: [], installed: [{ id: 'a' }], differing: [] });
});

test('from the global .skill-lock.json, at the ref that `gh skill` pinned', () => {
  const { world, repo, project } = upstream();
  const pinnedRef = repo.git('rev-parse', 'HEAD');
  const entry = (id, fields = {}) =>
    fromGitHub(id, { skillFolderHash: repo.git('rev-parse', `HEAD:skills/${id}`), ...fields });
  const skills = { a: entry('a', { pinnedRef }), b: entry('b'), c: entry('c'), gone: fromGitHub('gone') };
  repo.commit({ 'skills/a/SKILL.md': skillMd('a', 'Changed'), 'skills/b/new.md': '' });
  world.home.write({ '.agents/.skill-lock.json': lockOf(3, skills), '.agents/skills/gone/SKILL.md': skillMd('gone') });
  expect(project.fails('NOT_FOUND', 'import')).toContain('import --global');
  const { differing, skipped } = project.json('import', '--global');
  expect([differing, project.json('show', 'a').text]).toEqual([['b'], 'Text of a.\n']);
  project.ok(...commandsIn(skipped[0].reason)[0]);
  project.ok('import', '--global');
  expect([project.ids(), project.snapshot()]).toEqual([['a', 'b', 'c', 'gone'], {}]);
});

test.each([
  ['[[skills]]\nname = "a"\n', 'agents.toml'],
  ['[skills.a]\n', 'agents.lock'],
])('agents.lock with `commit` keeps that commit, beside %j', (entry, named) => {
  const { repo, project } = upstream();
  const commit = repo.git('rev-parse', 'HEAD');
  repo.commit(skillsNamed('later'));
  project.write({
    'agents.toml': `version = 1\n${entry}source = "o/r"\n`,
    'agents.lock': `version = 1\n[skills.a]\nsource = "o/r"\nresolved_path = "skills/a"\ncommit = "${commit}"\n`,
  });
  project.ok('import', named);
  expect([project.ids(), project.lock().sources['o-r'].commit]).toEqual([['a'], commit]);
});

test.each([
  ['is gone upstream', { 'skills-lock.json': lockOf(1, { gone: fromGitHub('gone') }) }],
  [
    'left its folder to others',
    { 'skills-lock.json': lockOf(1, { gone: fromGitHub('gone', { skillPath: 'skills' }) }) },
  ],
  ['is not from git', { 'skills-lock.json': lockOf(2, { gone: { source: 'x.example', sourceType: 'well-known' } }) }],
  ['lives among the copies', { 'agents.toml': '[[skills]]\nname = "gone"\nsource = "path:.agents/skills/gone"\n' }],
  [
    'came by a wildcard from a repository that is gone',
    {
      'agents.toml': '[[skills]]\nname = "*"\nsource = "o/missing"\n',
      'agents.lock': '[skills.gone]\nsource = "o/missing"\nresolved_path = "skills/gone"\n',
    },
  ],
])('a skill that %s fails the import until its copy on disk is taken', (_, files) => {
  const { project } = upstream();
  project.write({ ...files, '.agents/skills/gone/SKILL.md': skillMd('gone') });
  const { status, stdout } = project.run('import');
  expect([status, commandsIn(stdout)]).toEqual([1, [['add', './.agents/skills/gone']]]);
  project.ok(...commandsIn(stdout)[0]);
  project.ok('import');
  expect(project.ids()).toEqual(['gone']);
});

test.each([
  ['Cargo.toml', '[package]\nname = "x"\n'],
  ['agents.toml', ''],
  ['package.json', '{"version": 1}'],
  ['lock.json', lockOf(1, { a: { version: '1.0.0' } })],
  ['skills-lock.json', lockOf(4, {})],
  ['folder/x', ''],
])('%s holding %j is not a file to import', (file, text) => {
  sandbox()
    .project()
    .write({ [file]: text })
    .fails('BAD_IMPORT', 'import', file.split('/')[0]);
});
