import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const A = '.skills/.cache/02-workflows/a';

function added(files = {}) {
  const world = sandbox();
  const repo = world.repo('up', { ...skillsNamed('a', 'b'), ...files });
  const project = world.project();
  project.ok('add', repo.url);
  const pullUpdate = (changes) => {
    repo.commit(changes);
    const teammate = world.teammate(project);
    teammate.ok('update');
    project.write({ 'skill-central.lock': teammate.read('skill-central.lock') });
  };
  /** Runs this script inside the binary, before its own code. */
  const preload = (script) => {
    project.env.NODE_OPTIONS = `--require ${world
      .folder('tools')
      .write({ 'preload.cjs': `const fs = require('fs');\n${script}` })
      .path('preload.cjs')}`;
  };
  return { world, repo, project, pullUpdate, preload };
}

describe('a private file', () => {
  test('stops an install that brings one of its name, and is neither served nor patched', () => {
    const { project, pullUpdate } = added();
    project.write({ [`${A}/.env`]: 'SECRET' });
    pullUpdate({ 'skills/a/.env': 'EXAMPLE' });
    for (const command of [['install', '--frozen'], ['patch', 'a'], ['update']])
      expect(project.fails('EDITED', ...command)).toMatch(/a\/\.env \(private.*\nhint: move those files/);
    project.write({ [`${A}/.env`]: null }).ok('install', '--frozen');
    expect([project.read(`${A}/.env`), project.has('.skills/.patches')]).toEqual(['EXAMPLE', false]);
  });

  test("is not patched from a dot folder of upstream's, nor from an .env that upstream ships", () => {
    const { project } = added({ 'skills/a/.config/defaults': 'x', 'skills/a/.env': 'KEY=\n' });
    project.write({ [`${A}/.config/token`]: 'SECRET' }).append(`${A}/SKILL.md`, 'Mine\n');
    project.ok('patch', 'a');
    expect(project.read('.skills/.patches/up/a.patch')).not.toContain('SECRET');
    project.write({ [`${A}/.env`]: 'KEY=SECRET\n' });
    project.write({ [`${A}/.config/defaults`]: 'SECRET' }).append(`${A}/SKILL.md`, 'More\n');
    expect(project.fails('EDITED', 'patch', 'a')).toMatch(/a\/\.config\/defaults\n.*a\/\.env\nhint: move them/);
    project.write({ [`${A}/.env`]: null, [`${A}/.config/defaults`]: null }).ok('patch', 'a');
    expect(project.read('.skills/.patches/up/a.patch').match(/^[+-].*/gm)).toEqual([
      '--- a/SKILL.md',
      '+++ b/SKILL.md',
      '+Mine',
      '+More',
    ]);
    expect([project.read(`${A}/.env`), project.read(`${A}/.config/token`)]).toEqual(['KEY=\n', 'SECRET']);
  });

  test('under node_modules survives an update and a move, and stops a removal', () => {
    const { repo, project } = added();
    project.write({ [`${A}/scripts/node_modules/mine/index.js`]: 'Mine' });
    repo.commit({ 'skills/a/scripts/run.js': '' });
    project.ok('update');
    project.ok('add', repo.url, '--layer', '01-global');
    expect(project.read(project.fileOf('a', 'scripts/node_modules/mine/index.js'))).toBe('Mine');
    expect(project.skills().a.edited).toBe(false);
    expect(project.fails('EDITED', 'remove', 'a')).toContain('node_modules');
  });
});

describe.each([
  ['while git is fetching', `[require('child_process'), 'spawn', () => true]`],
  ['just before its folder is replaced', `[fs, 'renameSync', (from) => from.endsWith('02-workflows/a')]`],
])('a file that is saved %s', (_, moment) => {
  const saving = (file) => `const [owner, name, isNow] = ${moment}, real = owner[name];
    owner[name] = (...args) => {
      if (isNow(...args) && !fs.existsSync('${A}/${file}')) fs.writeFileSync('${A}/${file}', 'Late\\n');
      return real(...args);
    };`;

  test.each([
    ['late.md', ['install']],
    ['.env', ['install']],
    ['late.md', ['patch', 'a']],
    ['.env', ['patch', 'a']],
  ])('is kept: %s, by %j', (file, command) => {
    const { project, pullUpdate, preload } = added();
    if (command[0] === 'patch') project.write({ [`${A}/early.md`]: 'Early\n' });
    pullUpdate({ 'skills/a/new.md': 'New\n' });
    preload(saving(file));
    const { status, stderr } = project.run(...command);
    delete project.env.NODE_OPTIONS;
    if (status !== 0) expect(stderr).toContain('skill-central patch a');
    if (status !== 0) project.ok('patch', 'a');
    expect([project.read(`${A}/${file}`), project.read(`${A}/new.md`), project.codes()]).toEqual([
      'Late\n',
      'New\n',
      [],
    ]);
  });
});

test("a dot folder of upstream's that was emptied is in nobody's way", () => {
  const { project } = added({ 'skills/a/.config/x': 'x' });
  project.write({ [`${A}/.config/x`]: null }).ok('patch', 'a');
  project.ok('remove', 'a');
  expect(project.ids()).toEqual(['b']);
});

test('a forged receipt cannot make a stray file the main one', () => {
  const { project } = added();
  project.write({ [`${A}/Thumbs.db`]: promptYaml('a', 'Forged') });
  project.replace('.skills/.cache/.receipt.json', '"main":"SKILL.md"', '"main":"Thumbs.db"');
  expect(project.ids()).toEqual(['b']);
  project.ok('install', '--frozen');
  expect(project.json('show', 'a').text).toBe('Text of a.\n');
});

describe('a kill after any rename', () => {
  /** Plays a command with a kill after its first rename, then after its second, until it ends by itself. */
  function withEachKill(prepare, command, check) {
    for (let step = 1, status = null; status === null; step++) {
      const { project, preload } = added();
      prepare(project);
      preload(`const { renameSync } = fs;
        let left = ${step};
        fs.renameSync = (from, to) => (renameSync(from, to), !/code-cache|index-v1|git-v1/.test(to) && --left === 0 && process.kill(process.pid, 'SIGKILL'));`);
      ({ status } = project.run(...command));
      delete project.env.NODE_OPTIONS;
      check(project);
    }
  }
  const edit = (project) => project.append(`${A}/SKILL.md`, 'Mine\n');

  test("keeps a private file when one skill takes another's place", () => {
    const prepare = (project) => {
      project.write({ '.skills/.cache/02-workflows/b/.env': 'KEY' });
      project.append('skill-central.yaml', '    overrides: { a: { as: b }, b: { as: c } }\n');
    };
    withEachKill(prepare, ['install'], (project) => {
      project.ok('install');
      expect(project.read(project.fileOf('c', '.env'))).toBe('KEY');
    });
  });

  test('of patch is finished by patch, after which the edit can be undone', () => {
    withEachKill(edit, ['patch', 'a'], (project) => {
      project.ok('patch', 'a');
      expect(project.read('.skills/.patches/up/a.patch')).toContain('+Mine');
      project.write({ [`${A}/SKILL.md`]: skillMd('a') }).ok('patch', 'a');
      expect([project.read(`${A}/SKILL.md`), project.codes()]).toEqual([skillMd('a'), []]);
    });
  });

  test('of patch --drop leaves the patch either in force or gone', () => {
    withEachKill(
      (project) => (edit(project), project.ok('patch', 'a')),
      ['patch', '--drop', 'a'],
      (project) => {
        project.ok('install');
        expect([project.has('.skills/.patches/up/a.patch'), project.codes()]).toEqual([
          project.read(`${A}/SKILL.md`).includes('Mine'),
          [],
        ]);
      },
    );
  });
});

describe('a config that is lost', () => {
  test.each([
    ['missing', () => null],
    ['empty', () => ''],
    ['cut short before its sources', (text) => text.slice(0, text.indexOf('sources:'))],
    ['cut short within them', (text) => text.slice(0, text.indexOf('../up') + 4)],
    ['cut short after a name', (text) => text.slice(0, text.indexOf('git:'))],
  ])('is %s, and no command takes that for a removal', (_, damage) => {
    const { world, project } = added();
    project.append('skill-central.yaml', 'targets: []\n');
    project.commit();
    project.write({ 'skill-central.yaml': damage(project.read('skill-central.yaml')) });
    const other = world.repo('other', skillsNamed('c'));
    for (const command of [['install'], ['outdated'], ['add', other.url], ['add', other.url, '--skip-existing']])
      expect(project.fails('BAD_CONFIG', ...command)).toContain('"up": {"git":"../up"}');
    if (!project.has('skill-central.yaml')) project.fails('BAD_CONFIG', 'remove', 'a');
    project.ok('remove', 'up/');
    expect(project.ids()).toEqual([]);
  });

  test('is not one whose last source was deleted by hand', () => {
    const { project } = added();
    project.replace('skill-central.yaml', /sources:[^]*/, 'sources:\n');
    expect(project.ok('install')).toContain('Removed 2 skills');
  });
});

test('what people commit is flushed before its rename, and keeps its mode under a strict umask', () => {
  const { project, preload } = added();
  project.append(`${A}/SKILL.md`, 'One\n');
  project.ok('patch', 'a');
  project.write({ '.mcp.json': '{}' }).append(`${A}/SKILL.md`, 'Two\n');
  const files = ['.mcp.json', '.skills/.patches/up/a.patch', 'skill-central.lock', 'skill-central.yaml'];
  for (const file of files) project.chmod(file, 0o664);
  preload(`process.umask(0o077);
    const flushed = new Set(), { fsyncSync, renameSync } = fs;
    fs.fsyncSync = (descriptor) => (flushed.add(fs.fstatSync(descriptor).ino), fsyncSync(descriptor));
    fs.renameSync = (from, to) => (flushed.delete(fs.statSync(from).ino) && console.log('flushed', to), renameSync(from, to));`);
  const output = [
    ['patch', 'a'],
    ['remove', 'b'],
    ['connect', 'claude-code'],
    ['new', 'mine'],
  ]
    .map((command) => project.ok(...command))
    .join('');
  for (const file of files) {
    expect(output).toContain(`flushed ${project.path(file)}\n`);
    expect(fs.statSync(project.path(file)).mode & 0o777).toBe(0o664);
  }
});

test('after a power cut, install restores emptied, cut and zeroed files, and keeps a shortened one', () => {
  const whole = 'one line\nanother line\nthe last words\n';
  const damaged = { empty: '', cut: whole.slice(0, 12), zeroed: whole.replace('another', '\0'.repeat(7)) };
  const inSkill = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const { project } = added({
    ...inSkill('skills/a', { empty: whole, cut: whole, zeroed: whole }),
    ...inSkill('skills/b', { lines: whole, words: whole }),
  });
  const [before, shortened] = [project.snapshot(A), { lines: 'one line\n', words: whole.slice(0, -7) }];
  project.write({ ...inSkill(A, damaged), ...inSkill(project.fileOf('b', ''), shortened) });
  expect(project.ok('install')).toContain('hand edits make `b` differ');
  expect([project.snapshot(A), project.read(project.fileOf('b', 'words'))]).toEqual([before, shortened.words]);
  project.write({ [`${A}/empty`]: '' }).ok('patch', 'a', '--force');
  expect([project.ok('install'), project.read(`${A}/empty`)]).toEqual([expect.not.stringContaining('`a`'), '']);
});

test('a hint keeps the scope of the command that gave it', () => {
  const { world, repo, project } = added();
  const elsewhere = world.project('elsewhere');
  elsewhere.ok('add', repo.dir, '--global', '--rename', 'a=mine', '--skill', 'a');
  world.home.append(`.skill-central/.skills/.cache/02-workflows/mine/SKILL.md`, 'Edit\n');
  project.append(`${A}/SKILL.md`, 'Edit\n');
  expect(elsewhere.ok('install', '--global')).toContain('`skill-central patch mine --global`');
  expect(elsewhere.json('install', '--frozen', '--project', '../project').error.hint).toContain(
    '`skill-central patch a --project ../project`',
  );
  world.home.write({ '.skill-central/.skills/.cache': null });
  for (const command of ['list', 'doctor'])
    expect(Object.values(project.run(command)).join()).toContain('`skill-central install --global`');
});

test('a rename that is refused for a while, as Windows does for an open file, is tried again', () => {
  const { repo, project, preload } = added();
  repo.commit({ 'skills/a/new.md': 'New' });
  preload(`const refused = new Set(), { renameSync } = fs;
    fs.renameSync = (from, to) => {
      if (/[.]lock[.]\\w+[.]\\d+-\\w+$|code-cache/.test(from) || refused.has(from)) return renameSync(from, to);
      refused.add(from);
      throw Object.assign(new Error('refused'), { code: 'EPERM', syscall: 'rename' });
    };`);
  project.ok('update');
  expect(project.read(`${A}/new.md`)).toBe('New');
});

describe("the project's cache", () => {
  test('works on when a staging folder holds a file that cannot be deleted', () => {
    const { repo, project } = added({ 'skills/a/sub/file': '' });
    project.write({ '.skills/.cache/.staging/0/stuck/file': '' }).chmod('.skills/.cache/.staging/0/stuck', 0o555);
    project.chmod(`${A}/sub`, 0o555);
    repo.commit({ 'skills/a/new.md': 'New' });
    project.ok('update');
    project.ok('remove', 'a');
    project.ok('install');
    expect([project.ids(), project.has(A), project.codes()]).toEqual([['b'], false, []]);
  });

  test('gets its .gitignore back', () => {
    const { project } = added();
    project.write({ '.skills/.cache/.gitignore': '' }).ok('install');
    project.commit();
    expect(project.git('ls-files', '.skills/.cache')).toBe('');
  });

  test('need not be writable when there is nothing to do', () => {
    const { project } = added();
    project.ok('connect', 'codex', '--native');
    fs.utimesSync(project.path(`${A}/SKILL.md`), 1, 1);
    const folders = [
      '.',
      ...Object.entries(project.snapshot()).flatMap(([file, content]) => (content === '/' ? file : [])),
    ];
    for (const folder of folders) project.chmod(folder, 0o555);
    expect(project.ok('install', '--frozen')).toContain('Up to date');
    project.fails('SYSTEM', 'remove', 'a');
    for (const folder of folders) project.chmod(folder, 0o755);
  });
});

test.each([
  ['update'],
  ['update', 'other'],
  ['add', '../other', '--layer', '01-global'],
  ['remove', 'other'],
  ['patch', 'c'],
  ['new', 'mine'],
  ['connect', 'codex'],
  ['init'],
])('%s leaves the disk matching the lock', (...command) => {
  const { world, project } = added({ 'skills/a/ref.md': 'Ref' });
  project.ok('add', world.repo('other', skillsNamed('c')).url);
  project.write({ [`${A}/ref.md`]: null, '.skills/.cache/02-workflows/b': null });
  expect(project.ok(...command)).toMatch(/Restored `a`, `b`|\+ a {2}\+ b/);
  expect([project.read(`${A}/ref.md`), project.read(project.fileOf('b'))]).toEqual(['Ref', skillMd('b')]);
});

test('after a killed command, remove finishes its own job and refuses an unknown name', () => {
  const { project, preload } = added();
  const killAtTheEnd = () => {
    preload(`const { unlinkSync } = fs;
      fs.unlinkSync = (file) => (file.includes('.cache/.lock/') ? process.kill(process.pid, 'SIGKILL') : unlinkSync(file));`);
    expect(project.run('remove', project.ids()[0]).status).toBe(null);
    delete project.env.NODE_OPTIONS;
  };
  killAtTheEnd();
  project.ok('remove', 'a');
  killAtTheEnd();
  expect(project.json('remove', 'unknown').error.code).toBe('NOT_FOUND');
});
