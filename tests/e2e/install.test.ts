import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { added, diverge } from '../support/projects.ts';
import { CHECKOUT, skillMd, skillsNamed } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('the lock gives the same bytes, or an error', () => {
  test.each(['2', '0'])('after upstream advances and moves the tag, on protocol %s', (protocol) => {
    const { world, repo, project } = added();
    repo.commit({ 'skills/a/SKILL.md': skillMd('a', 'Moved\n') }, 'v1.0.0');
    const teammate = world.teammate(project);
    teammate.git('config', '--global', 'protocol.version', protocol);
    teammate.ok('install');
    expect(teammate.snapshot()).toEqual(project.snapshot());
    expect(teammate.ok('outdated')).toContain('the tag v1.0.0 was moved');
  });

  test('a warm cache needs no remote, and with nothing to do no git runs', () => {
    const { world, repo, project } = added();
    const before = project.snapshot();
    repo.write({ '.': null });
    project.write({ '.skills/.cache': null });
    const warm = world.spyOnGit(project);
    project.ok('install');
    expect(warm().sort()).toEqual(['cat-file', 'cat-file', 'ls-tree']);
    expect(project.snapshot()).toEqual(before);
    const idle = world.spyOnGit(project);
    expect(project.ok('install')).toContain('Up to date');
    expect(idle()).toEqual([]);
    world.teammate(project).fails('OFFLINE', 'install', '--offline');
  });

  test('a commit that is gone is named', () => {
    const { world, repo, project } = added();
    const commit = repo.git('rev-parse', 'HEAD');
    repo.write({ '.git': null }).commit({ other: '' });
    expect(world.teammate(project).fails('COMMIT_GONE', 'install')).toMatch(new RegExp(`\`up\`.*${commit}`));
  });

  test('one changed digit of integrity fails, installed or not', () => {
    const { world, project } = added();
    project.replace('skill-central.lock', /sha256-(.)/, (_, digit) => `sha256-${digit === '0' ? '1' : '0'}`);
    expect(project.fails('INTEGRITY', 'install')).toContain('`a`');
    expect(project.ids()).toEqual(['b']);
    world.teammate(project).fails('INTEGRITY', 'install');
    project.ok('update', 'up');
    expect(project.ids()).toEqual(['a', 'b']);
  });

  test('autocrlf and attributes change no byte', () => {
    const files = {
      '.gitattributes': '*.md eol=crlf ident\n*.sh export-ignore\n',
      'skills/a/SKILL.md': skillMd('a', '$Id$\n'),
      'skills/a/run.sh': { script: 'echo\n' },
    };
    const { world, project } = added(files);
    const windows = world.project('windows', 'windows-home');
    windows.git('config', '--global', 'core.autocrlf', 'true');
    windows.ok('add', '../up@^1');
    expect(windows.snapshot()).toEqual(project.snapshot());
    expect(windows.snapshot(windows.fileOf('a', ''))).toEqual({
      'SKILL.md': `0 ${skillMd('a', '$Id$\n')}`,
      'run.sh': '64 echo\n',
    });
  });

  test('the documented test vector holds for a folder with a symlink, and for an archive', () => {
    const main = '---\nname: demo\ndescription: A test vector\n---\n';
    const hash = (text) => createHash('sha256').update(text).digest('hex');
    const expected = `sha256-${hash(`644 ${hash(main)} SKILL.md\n755 ${hash('echo hi\n')} link.sh\n755 ${hash('echo hi\n')} run.sh\n`)}`;
    const entry = (text, mode) => [Buffer.from(text), { os: 3, attrs: mode << 16 }];
    const folder = {
      'demo/SKILL.md': main,
      'demo/run.sh': { script: 'echo hi\n' },
      'demo/link.sh': { link: 'run.sh' },
    };
    const archive = {
      'demo.zip': zipSync({
        'SKILL.md': entry(main, 0o100644),
        'run.sh': entry('echo hi\n', 0o100755),
        'link.sh': entry('run.sh', 0o120777),
      }),
    };
    for (const files of [folder, archive])
      expect(added(files).project.lock().sources.up.skills.demo.integrity).toBe(expected);
    expect(fs.readFileSync(`${CHECKOUT}/docs/config-and-lock.md`, 'utf8')).toContain(expected);
  });
});

describe('a damaged file is an error with its line, and is left alone', () => {
  test.each([
    ['cut in a line', (text) => text.slice(0, -40)],
    ['cut between two skills', (text) => text.slice(0, text.indexOf('      b:'))],
    ['empty', () => ''],
    ['of a newer version', (text) => text.replace('lockfileVersion: 1', 'lockfileVersion: 99')],
  ])('a lock that is %s', (_, damage) => {
    const { project } = added();
    project.write({ 'skill-central.lock': damage(project.read('skill-central.lock')) });
    for (const command of ['install', 'list'])
      expect(project.fails('BAD_LOCK', command)).toMatch(/skill-central\.lock:\d+: /);
  });

  test('conflict markers in the config', () => {
    const { project } = added();
    project.append('skill-central.yaml', '<<<<<<< HEAD\n=======\n>>>>>>> other\n');
    expect(project.fails('BAD_CONFIG', 'install')).toMatch(/skill-central\.yaml:\d+: has a merge conflict/);
  });
});

describe('config and lock', () => {
  test('an edit of the config is resolved at the same commit; frozen, and so CI, refuses', () => {
    const { repo, project } = added();
    const { commit } = project.lock().sources.up;
    repo.commit({}, 'v1.1.0');
    project.replace('skill-central.yaml', 'version: ^1', 'version: ^1\n    exclude: [b]\n    layer: 01-global');
    project.fails('FROZEN', 'install', '--frozen');
    project.env.CI = 'true';
    project.fails('FROZEN', 'install');
    project.ok('install', '--no-frozen');
    expect(project.lock().sources.up).toMatchObject({ commit, skills: { a: { layer: '01-global' } } });
    expect(Object.keys(project.snapshot('.skills/.cache'))).toEqual([
      '.gitignore',
      '01-global',
      '01-global/a',
      '01-global/a/SKILL.md',
    ]);
  });

  test('keys that it does not know stay in the lock', () => {
    const { world, project } = added();
    project.replace('skill-central.lock', 'lockfileVersion: 1', 'lockfileVersion: 1\nfuture: 7');
    project.replace('skill-central.lock', '    tag:', '    signedBy: someone\n    tag:');
    project.replace('skill-central.lock', '      a:\n', '      a:\n        rating: [5]\n');
    project.ok('add', world.repo('more', skillsNamed('c')).url);
    project.ok('remove', 'b');
    expect(project.lock()).toMatchObject({
      future: 7,
      sources: { up: { signedBy: 'someone', skills: { a: { rating: [5] } } } },
    });
  });

  test("a teammate's removal takes skills and links away", () => {
    const { world, project } = added();
    project.append('skill-central.yaml', 'targets: [.agents/skills]\n');
    project.ok('install');
    const teammate = world.teammate(project);
    teammate.ok('remove', 'up');
    project.write(
      Object.fromEntries(['skill-central.yaml', 'skill-central.lock'].map((file) => [file, teammate.read(file)])),
    );
    expect(project.ok('install')).toContain('Removed 2 skills');
    expect([project.has('.agents/skills/a'), project.has('.skills/.cache/02-workflows')]).toEqual([false, false]);
  });
});

describe.each(['merge', 'diff3'])('a lock with %s conflict markers', (style) => {
  function branches(project, ours, theirs) {
    project.commit();
    project.git('config', 'merge.conflictStyle', style);
    diverge(project, ours, theirs);
    expect(() => project.git('merge', 'theirs')).toThrow();
    expect(project.read('skill-central.lock')).toContain('<<<<<<<');
  }

  test('two added sources merge with no network', () => {
    const { world, project } = added();
    const [x, y] = [world.repo('x', skillsNamed('x')), world.repo('y', skillsNamed('y'))];
    branches(
      project,
      () => project.ok('add', x.url),
      () => project.ok('add', y.url),
    );
    project.write({ 'skill-central.yaml': project.read('skill-central.yaml').replace(/^[<|=>]{7}.*\n/gm, '') });
    project.fails('LOCK_CONFLICT', 'install', '--frozen');
    project.ok('install', '--offline');
    expect(project.ids()).toEqual(['a', 'b', 'x', 'y']);
    project.ok('install', '--frozen');
  });

  describe('two patches of one skill', () => {
    function patchedTwice(ours, theirs) {
      const { project } = added({ 'skills/a/SKILL.md': skillMd('a', '1\n2\n3\n4\n5\n6\n7\n8\n9\n') });
      const edit = (change) => () => {
        project.ok('install');
        project.replace(project.fileOf('a'), ...change);
        project.ok('patch', 'a');
      };
      branches(project, edit(ours), edit(theirs));
      return project;
    }

    test('are merged', () => {
      const project = patchedTwice(['1', 'one'], ['9', 'nine']);
      project.ok('install', '--offline');
      expect(project.read(project.fileOf('a'))).toBe(skillMd('a', 'one\n2\n3\n4\n5\n6\n7\n8\nnine\n'));
      expect(project.codes()).toEqual([]);
    });

    test('that change one line are laid out to resolve', () => {
      const project = patchedTwice(['5', 'five'], ['5', 'V']);
      const { stderr } = project.run('install');
      const [file] = /\.skills\/\.cache\/\.conflicts\S+/.exec(stderr);
      project.replace(file, '<<<<<<< your patch\nfive\n=======\nV\n>>>>>>> the other branch\n', 'five (V)\n');
      project.ok('install');
      expect(project.read(project.fileOf('a'))).toContain('4\nfive (V)\n6');
      expect(project.codes()).toEqual([]);
    });

    test('are merged when the lock was resolved by hand', () => {
      const project = patchedTwice(['1', 'one'], ['9', 'nine']);
      project.git('checkout', '--ours', 'skill-central.lock');
      expect(project.fails('FROZEN', 'install', '--frozen')).toContain('a.patch');
      project.ok('install');
      expect(project.read(project.fileOf('a'))).toBe(skillMd('a', 'one\n2\n3\n4\n5\n6\n7\n8\nnine\n'));
    });
  });

  test('of two pins of one source it says which it took, and why', () => {
    const { repo, project } = added();
    const bump = (id, tag) => () => {
      repo.commit({ [`skills/${id}/SKILL.md`]: skillMd(id, tag) }, tag);
      project.ok('update');
    };
    branches(project, bump('b', 'v1.2.0'), bump('a', 'v1.1.0'));
    expect(project.ok('install', '--offline')).toMatch(/Took v1.2.0 .* over v1.1.0 .*: it is the higher version/);
    expect(project.codes()).toEqual([]);
  });
});

describe('your work is safe', () => {
  test('an edit stops whatever would destroy it, and is reported', () => {
    const { world, repo, project } = added();
    const file = project.fileOf('a');
    project.append(file, 'Mine\n');
    expect(project.ok('install')).toContain('[EDITED]');
    project.fails('EDITED', 'install', '--frozen');
    expect(project.skills().a.edited).toBe(true);
    expect(project.codes()).toEqual(['EDITED']);
    repo.commit({ 'skills/a/SKILL.md': skillMd('a', 'New\n') }, 'v1.1.0');
    for (const command of [['update'], ['remove', 'a'], ['remove', 'up']])
      expect(project.fails('EDITED', ...command)).toMatch(/patch a.*--force/);
    const teammate = world.teammate(project);
    teammate.ok('update');
    project.write({ 'skill-central.lock': teammate.read('skill-central.lock') });
    project.fails('EDITED', 'install');
    project.ok('install', '--force');
    expect(project.read(file)).toBe(skillMd('a', 'New\n'));
  });

  test('an added file is an edit, a dot file is carried along, litter is neither, and a deleted file comes back', () => {
    const { repo, project } = added({ ...skillsNamed('a'), 'skills/a/ref.md': 'Ref' });
    const folder = project.fileOf('a', '');
    project.write({ [`${folder}/.env`]: 'KEY=1', [`${folder}/__pycache__/x.pyc`]: '', [`${folder}/ref.md`]: null });
    project.ok('install');
    repo.commit({ 'skills/a/new.md': '' }, 'v1.1.0');
    project.ok('update');
    expect(Object.keys(project.snapshot(folder))).toEqual(['.env', 'SKILL.md', 'new.md', 'ref.md']);
    expect(project.fails('EDITED', 'remove', 'up')).toContain('.env');
    project.write({ [`${folder}/notes.md`]: 'Mine' });
    expect(project.skills().a.edited).toBe(true);
  });

  test("a dot file does not pass to another source's skill of that id", () => {
    const { world, project } = added();
    project.write({ [project.fileOf('a', '.env')]: 'KEY=1' });
    world.repo('other', skillsNamed('a'));
    project.replace('skill-central.yaml', /up:[^]*/, 'other: { git: ../other }\n');
    expect(project.fails('EDITED', 'install')).toContain('move those files');
  });

  test('a lost receipt costs neither an edit nor a download', () => {
    const { project } = added();
    project.append(project.fileOf('a'), 'Mine\n');
    project.write({ '.skills/.cache/.receipt.json': '{ broken' });
    expect(project.fails('EDITED', 'install', '--offline', '--frozen')).not.toContain('`b`');
    expect(project.read(project.fileOf('a'))).toContain('Mine');
  });

  test('an install from a git hook leaves that repository untouched', () => {
    const { world, project } = added();
    const teammate = world.teammate(project);
    teammate.commit();
    const before = teammate.snapshot('.git');
    teammate.env = {
      ...teammate.env,
      GIT_DIR: teammate.path('.git'),
      GIT_INDEX_FILE: teammate.path('.git/index'),
      GIT_OBJECT_DIRECTORY: teammate.path('.git/objects'),
    };
    teammate.ok('install');
    expect(teammate.snapshot('.git')).toEqual(before);
  });

  test('a file that cannot be written leaves the old skill, and the command then succeeds', () => {
    const { world, repo, project } = added();
    repo.commit({ 'skills/a/big.txt': 'x'.repeat(2 ** 20) }, 'v1.1.0');
    project.ok('outdated');
    const preload = world.folder('full-disk').write({
      'preload.cjs': `const fs = require('fs'), write = fs.writeFileSync;
        fs.writeFileSync = (file, data, ...rest) => data.length < 2 ** 20 ? write(file, data, ...rest) : write('/dev/full', data);`,
    });
    project.env.NODE_OPTIONS = `--require ${preload.path('preload.cjs')}`;
    expect(project.fails('SYSTEM', 'update')).toContain('ENOSPC');
    delete project.env.NODE_OPTIONS;
    project.ok('update');
    expect(project.has(project.fileOf('a', 'big.txt'))).toBe(true);
  });
});

describe('what `install` prints', () => {
  test('what a teammate gets, and then that nothing is left to do', () => {
    const { world, project } = withAcme();
    const teammate = world.teammate(project);
    world.fakeHosts('teammate-home');
    expect(transcript(teammate, 'install')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
        02-workflows   + code-review
        03-domains     + docker-images
        04-tech-stack  + react-forms
      Installed 3 skills in [TIME]
      ----- stderr -----
      "
    `);
    expect(transcript(teammate, 'install')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      Up to date: 3 skills
      ----- stderr -----
      "
    `);
  });

  test('why a frozen lock would have to change', () => {
    const { project } = withAcme();
    project.replace('skill-central.yaml', '^1', '^2');
    expect(transcript(project, 'install', '--frozen')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: the lock would have to change, but it is frozen [FROZEN]
        \`acme-skills\` has changed in the config since it was locked
      hint: run \`skill-central install --no-frozen\`, and commit the lock
      "
    `);
  });
});
