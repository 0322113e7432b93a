import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { BINARY, COMMAND, COMMAND_ARGS, sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

describe('the index', () => {
  test('never serves an edit that kept both size and mtime', async () => {
    const project = sandbox()
      .project()
      .write({ '.skills/a/SKILL.md': skillMd('a', 'zebra') });
    const file = project.path('.skills/a/SKILL.md');
    fs.utimesSync(file, 1e9, 1e9);
    await setTimeout(60);
    expect(project.json('search', 'zebra').results).toHaveLength(1);
    project.replace(file, /About a([^]*)zebra/, 'About b$1tiger');
    fs.utimesSync(file, 1e9, 1e9);
    await setTimeout(60);
    expect(project.skills().a.description).toBe('About b');
    expect([project.json('search', 'zebra').results.length, project.json('search', 'tiger').results.length]).toEqual([
      0, 1,
    ]);
  });

  test('hides no hand edit in skills that it has seen unedited', async () => {
    const world = sandbox();
    const ids = Array.from({ length: 8 }, (_, n) => `s${n}`);
    const scripts = Object.fromEntries(ids.map((id) => [`skills/${id}/scripts/run.sh`, 'one']));
    const project = world.project();
    project.ok('add', world.repo('up', { ...skillsNamed(...ids), ...scripts }).url, '--layer', '01-global');
    const at = (file) => `.skills/.cache/01-global/${file}`;
    const edited = async () => {
      await setTimeout(60);
      return project.json('list').skills.flatMap((skill) => (skill.edited ? skill.id : []));
    };
    fs.mkdirSync(project.path(at('s5/empty')));
    fs.utimesSync(project.path(at('s2/scripts/run.sh')), 1e9, 1e9);
    expect(await edited()).toEqual([]);

    project.write({
      [at('s0/notes.md')]: 'added',
      [at('s1/scripts/new.sh')]: 'added',
      [at('s2/scripts/run.sh')]: 'two',
      [at('s3/scripts/run.sh')]: null,
      [at('s4/SKILL.md')]: skillMd('s4', 'Mine\n'),
      [at('s5/empty/notes.md')]: 'added',
      [at('s6/.env')]: 'private',
    });
    fs.utimesSync(project.path(at('s2/scripts/run.sh')), 1e9, 1e9);
    expect(project.json('show', 's1').edited).toBe(true);
    expect(await edited()).toEqual(['s0', 's1', 's2', 's3', 's4', 's5']);
    expect(project.json('search', 's2').results[0]).toMatchObject({ id: 's2', edited: true });
    expect(project.json('board').sources[0].state).toBe('6 edited');
    project.ok('install', '--force');
    expect(await edited()).toEqual([]);
  });

  test('gives the same of an installed skill as a first reading', async () => {
    const world = sandbox();
    const tool = 'id: t\nname: A tool\ndescription: D\ntype: tool\ntags: [x]\nversion: 1.10\ninputSchema: {}\n';
    const files = { ...skillsNamed('a'), 'other/b/skill.md': skillMd('B b', '', 'tags: y\n'), 't.yaml': tool };
    const project = world.project();
    project.ok('add', world.repo('up', files).url, '--rename', 'a=z', '--tag', 'team');
    const view = () => [
      project.json('list'),
      project.json('board'),
      project.json('why', 'z'),
      project.json('why', 'b'),
    ];
    await setTimeout(60);
    const first = view();
    expect(first[0].skills.map(({ name, tags }) => `${name} ${tags}`)).toEqual([
      'B b y,team',
      'A tool x,team',
      'a team',
    ]);
    project.append('skill-central.lock', '\n');
    await setTimeout(60);
    expect([view(), view()]).toEqual([first, first]);
  });

  test('judges edits by the receipt of today', async () => {
    const world = sandbox();
    const project = world.project();
    project.ok('add', world.repo('up', { ...skillsNamed('a'), 'skills/a/ref.md': 'one\n' }).url);
    const records = ['skill-central.lock', '.skills/.cache/.receipt.json'].map((file) => [file, project.read(file)]);
    project.append(project.fileOf('a', 'ref.md'), 'two\n');
    project.ok('patch', 'a');
    await setTimeout(60);
    expect(project.skills().a.edited).toBe(false);
    project.write(Object.fromEntries(records));
    expect(project.skills().a.edited).toBe(true);
  });

  test('is rebuilt when damaged, and is not needed', () => {
    const world = sandbox();
    const project = world.project();
    project.ok('init');
    const expected = project.json('search', 'docker');
    for (const file of fs.readdirSync(world.home.path('cache/index-v1')))
      fs.truncateSync(world.home.path(`cache/index-v1/${file}`), 90);
    expect(project.json('search', 'docker')).toEqual(expected);
    world.home.write({ cache: null }).write({ cache: 'not a folder' });
    expect(project.json('search', 'docker')).toEqual(expected);
  });
});

describe('a damaged derived file is made again', () => {
  const rewrite = (change) => (file) => fs.writeFileSync(file, change(fs.readFileSync(file)));
  const flip = (bytes, at) => bytes.fill(bytes[at] ^ 1, at, at + 1);
  const DAMAGE = Object.entries({
    emptied: rewrite(() => ''),
    'cut short': rewrite((bytes) => bytes.subarray(0, bytes.length / 2)),
    zeroed: rewrite((bytes) => bytes.fill(0, bytes.length >> 1, Math.min(bytes.length, (bytes.length >> 1) + 4096))),
    'with a flipped bit': rewrite((bytes) => flip(bytes, Math.max(bytes.lastIndexOf('docker'), 40))),
    unreadable: (file) => fs.chmodSync(file, 0),
  });
  const filesIn = (folder) =>
    fs
      .readdirSync(folder, { recursive: true })
      .map((name) => path.join(folder, name))
      .filter((file) => fs.statSync(file).isFile());

  function expectMended(folder, damage, run) {
    const expected = run();
    const files = filesIn(folder);
    expect(files.length).toBeGreaterThan(1);
    files.forEach(damage);
    const state = (file) => `${fs.statSync(file).mode} ${fs.statSync(file).ctimeMs}`;
    const damaged = files.map(state);
    expect(run()).toEqual(expected);
    const mended = files.map(state);
    expect(mended.filter((one) => damaged.includes(one)).length).toBeLessThan(files.length / 2);
    expect([run(), files.map(state)]).toEqual([expected, mended]);
  }

  test.each(DAMAGE)('the indexes, %s', async (_, damage) => {
    const world = sandbox();
    const project = world.project();
    project.ok('init');
    world.home.write({ cache: null });
    await setTimeout(60);
    expectMended(world.home.path('cache/index-v1'), damage, () => project.run('search', 'docker', '--json'));
  });

  test.each(DAMAGE)('the code cache, %s', (_, damage) => {
    const world = sandbox();
    const { dir, env } = world.project().write({ '.skills/a/SKILL.md': skillMd('a') });
    const copy = world.folder('dist');
    for (const name of ['bin.cjs', 'cli'])
      fs.cpSync(path.join(BINARY, '..', name), copy.path(name), { recursive: true });
    expectMended(copy.path('.code-cache'), damage, () =>
      execFileSync(COMMAND, [...COMMAND_ARGS.with(-1, copy.path('bin.cjs')), 'cache', 'dir'], { cwd: dir, env }),
    );
  });
});
