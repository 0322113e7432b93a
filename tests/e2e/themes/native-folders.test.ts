import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { connect } from '../../support/mcp.ts';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

const FOLDER = '.agents/skills';
const LIST = `${FOLDER}/.gitignore`;
const COPY = `${FOLDER}/mine/SKILL.md`;
const RECEIPT = '.skills/.cache/.receipt.json';
const NO_LINKS = `require('fs').symlinkSync = () => { throw Object.assign(new Error('no links'), { code: 'EPERM' }); };`;
const JUNCTIONS = `const fs = require('fs'), path = require('path'), link = fs.symlinkSync;
  fs.symlinkSync = (target, place) => link(path.resolve(path.dirname(place), target), place);`;

/** A project with an installed skill, an authored one and a YAML prompt, on a system that `preload` stands for. */
function linked({ preload = '', upstream = {}, files = {}, options = [] } = {}) {
  const world = sandbox();
  const repo = world.repo('up', { ...skillsNamed('a'), ...upstream });
  const script = world.folder('tools').write({ 'preload.cjs': preload }).path('preload.cjs');
  const open = (name) => {
    const opened = world.project(name);
    opened.env.NODE_OPTIONS = `--require ${script}`;
    return opened;
  };
  const project = open('project').write({
    'skill-central.yaml': `targets: [${FOLDER}]\n`,
    '.skills/mine.yaml': promptYaml('mine'),
    '.skills/own/SKILL.md': skillMd('own'),
    ...files,
  });
  project.ok('add', repo.url, ...options);
  return { world, repo, project, open };
}

describe('a native folder behind a committed symlink', () => {
  test('outlives its last skill, and is made in a fresh clone', () => {
    const world = sandbox();
    const project = world.project().write({
      'skill-central.yaml': 'targets: [.claude/skills]\n',
      '.claude/skills': { link: '../.agents/skills' },
    });
    fs.mkdirSync(project.path(FOLDER), { recursive: true });
    project.ok('add', world.repo('up', skillsNamed('a')).url);
    project.commit();
    project.git('clone', '-q', '.', '../clone');
    const clone = world.project('clone');
    clone.ok('install');
    for (const one of [project, clone]) {
      expect([one.read('.claude/skills/a/SKILL.md'), one.git('status', '-s')]).toEqual([skillMd('a'), '']);
      one.ok('remove', 'up');
      one.ok('install');
      expect(one.snapshot('.claude/skills')).toEqual({});
    }
    project.ok('add', '../up');
    project.ok('connect', 'claude-code', '--native', '--remove');
    expect([project.config().targets ?? [], project.snapshot(FOLDER)]).toEqual([[], {}]);
  });

  test.each([
    ['directly', { '.claude/skills': { link: '../../outside/new' } }],
    ['through another', { '.claude/skills': { link: '../hop/skills' }, hop: { link: '../outside/new' } }],
    ['by `..` after another', { '.claude/skills': { link: '../hop/../new' }, hop: { link: '../outside/deep' } }],
    ['into .git', { '.claude/skills': { link: '../.git/new' } }],
  ])('is refused if the link dangles out of the project %s', (_, links) => {
    const world = sandbox();
    const outside = world.folder('outside').write({ 'deep/file': '' });
    const project = world.project().write({
      'skill-central.yaml': 'targets: [.claude/skills]\n',
      '.skills/mine.yaml': promptYaml('mine'),
      ...links,
    });
    project.fails('UNSAFE_PATH', 'install');
    expect(Object.keys(outside.snapshot())).toEqual(['deep', 'deep/file']);
  });

  test('a link to itself is an error, and no hang', () => {
    const { project } = linked();
    project.write({ [FOLDER]: { link: 'skills/../skills' } }).fails('SYSTEM', 'install');
  });
});

describe('on Windows', () => {
  test('copies stand in for links, follow their skills, and keep an edit', () => {
    const { repo, project } = linked({ preload: NO_LINKS });
    expect([project.snapshot(FOLDER).a, project.codes()]).toEqual(['/', []]);
    project.write({ [RECEIPT]: null }).ok('install');
    repo.commit({ 'skills/a/new.md': 'New' });
    project.append('.skills/own/SKILL.md', 'More');
    expect(project.codes()).toEqual(['STALE_NATIVE']);
    project.ok('update');
    expect([project.read(`${FOLDER}/a/new.md`), project.codes()]).toEqual(['New', []]);
    project.append(`${FOLDER}/own/SKILL.md`, 'Mine');
    project.ok('remove', 'up');
    expect([project.has(`${FOLDER}/a`), project.read(`${FOLDER}/own/SKILL.md`).endsWith('MoreMine')]).toEqual([
      false,
      true,
    ]);
  });

  test.each([
    ['moved', (from, to) => fs.renameSync(from, to)],
    ['copied', (from, to) => fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true })],
  ])('install mends the junctions of a project that was %s', (_, carry) => {
    const { world, project, open } = linked({
      preload: JUNCTIONS,
      upstream: { ...skillsNamed('shared'), 'skills/a/SKILL.md': skillMd('a', '[x](../shared/SKILL.md)') },
      options: ['--rename', 'shared=common'],
    });
    carry(project.dir, `${world.root}/elsewhere`);
    const moved = open('elsewhere');
    moved.ok('install');
    const links = [`${FOLDER}/a`, `${FOLDER}/own`, `${moved.skills().a.location}/../shared`];
    for (const link of links) expect(fs.realpathSync(moved.path(link))).toContain(moved.dir);
    expect(moved.codes()).toEqual([]);
  });
});

describe('damage', () => {
  const zeroed = (text, from = 0, to = text.length) => Buffer.from(text).fill(0, from, to);

  test('install mends a list that is emptied, cut anywhere or zeroed, and a copy that is blank', () => {
    const { project } = linked();
    const [whole, list] = [project.snapshot(), project.read(LIST)];
    const cuts = [0, 9, 45, 55, 58, list.length - 10].map((length) => list.slice(0, length));
    const damages = [...cuts, zeroed(list), zeroed(list, 0, 20), zeroed(list, 50, list.length - 9)];
    for (const files of [...damages.map((text) => ({ [LIST]: text })), { [COPY]: '' }, { [COPY]: zeroed('text') }]) {
      project.write(files).ok('install');
      expect(project.snapshot(), JSON.stringify(files)).toEqual(whole);
    }
  });

  test("a person's lines outlive a list that has lost its end", () => {
    const { project } = linked({ files: { [LIST]: '/before\n' } });
    project.replace(LIST, /# skill-central: end.*\n/, '*.log\n/after\n');
    for (const _ of [1, 2]) project.ok('install');
    expect(project.read(LIST)).toMatch(/^\/before\n\*\.log\n\/after\n# .*\n\/a\n\/mine\n\/own\n# .*\n$/);
  });

  test('a lost list does not make our entries authored skills, where the folder is a layer too', () => {
    const layers = `layers: [{ name: base, path: .skills, priority: 1 }, { name: top, path: ${FOLDER}, priority: 2 }]`;
    const { project } = linked({ files: { 'skill-central.yaml': `targets: [${FOLDER}]\n${layers}\n` } });
    const whole = project.snapshot();
    project.write({ [LIST]: '' }).ok('install');
    expect(project.snapshot()).toEqual(whole);
  });

  test('a `remove` that fails only on the native folders leaves them to `install`', () => {
    const { project } = linked();
    project.chmod(LIST, 0);
    expect(project.run('remove', 'a').stderr).toMatch(/hint: .*`skill-central install`, since only the native folders/);
    project.chmod(LIST, 0o644);
    project.ok('install');
    expect(project.has(`${FOLDER}/a`)).toBe(false);
  });

  test.each([
    ['a copy that is cut short', COPY, (project) => project.write({ [COPY]: '---\nname' })],
    ['an unreadable copy', COPY, (project) => project.chmod(COPY, 0)],
    ['an unreadable list', LIST, (project) => project.chmod(LIST, 0)],
  ])('%s may hold work, so it stays, and the hint leads out', async (_, file, damage) => {
    const { project } = linked();
    const whole = project.snapshot();
    damage(project);
    expect(project.run('install').stderr).toMatch(/hint: .*delete it.*; then run `skill-central install`/);
    expect(project.has(file)).toBe(true);
    const client = await connect(project, { args: ['--client', 'codex'] });
    expect((await client.call('load_skill', { id: 'a' })).text).toContain('Text of a');
    project.write({ [file === COPY ? `${FOLDER}/mine` : file]: null }).ok('install');
    expect(project.snapshot()).toEqual(whole);
  });

  test('without the receipt, links are still known as ours', () => {
    const { project } = linked();
    project.write({ [RECEIPT]: '', '.skills/own': null, '.skills/moved/own/SKILL.md': skillMd('own') });
    expect(project.ok('install')).not.toContain('warning');
    project.write({ [RECEIPT]: null }).ok('remove', 'up');
    expect(Object.keys(project.snapshot(FOLDER))).toEqual(['.gitignore', 'mine', 'mine/SKILL.md', 'own']);
    expect(project.read(`${FOLDER}/own/SKILL.md`)).toBe(skillMd('own'));
  });

  test('an unreadable skill keeps its copy, and the rest are brought into step', () => {
    const { project } = linked({ files: { '.skills/bad/SKILL.md': skillMd('Bad Name'), '.skills/bad/ref.md': 'Ref' } });
    project.chmod('.skills/bad/ref.md', 0);
    expect(project.write({ '.skills/mine.yaml': promptYaml('mine', 'Changed') }).ok('install')).toContain('bad/ref.md');
    expect([project.read(COPY), project.read(`${FOLDER}/bad/ref.md`)]).toEqual([
      expect.stringMatching(/Changed/),
      'Ref',
    ]);
  });
});

test.each([
  ['links', ''],
  ['copies', NO_LINKS],
])('with nothing to change, neither install nor doctor touches a native folder of %s', (_, preload) => {
  const { project } = linked({ preload, upstream: { ...skillsNamed('b'), 'skills/b/mcp.json': '{}' } });
  const times = () =>
    ['', ...Object.keys(project.snapshot(FOLDER))].map(
      (name) => fs.lstatSync(project.path(`${FOLDER}/${name}`)).ctimeMs,
    );
  const [before, { native }] = [times(), JSON.parse(project.read(RECEIPT))];
  project.ok('install');
  project.ok('doctor');
  expect([times(), JSON.stringify(JSON.parse(project.read(RECEIPT)).native)]).toEqual([before, JSON.stringify(native)]);
});
