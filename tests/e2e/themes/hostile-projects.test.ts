import { execFileSync } from 'node:child_process';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

/** A commit that git itself would not let anyone stage: the skill `a`, with a folder and a file of these names. */
function forgeCommit(repo, folderName, fileName) {
  const git = (input, ...args) =>
    execFileSync('git', args, { cwd: repo.dir, env: repo.env, input, encoding: 'utf8' }).trim();
  const blob = (text) => git(text, 'hash-object', '-w', '--stdin');
  const tree = (...entries) =>
    git(
      Buffer.concat(
        entries.flatMap(([mode, name, oid]) => [Buffer.from(`${mode} ${name}\0`), Buffer.from(oid, 'hex')]),
      ),
      'hash-object',
      '-t',
      'tree',
      '-w',
      '--literally',
      '--stdin',
    );
  const inner = tree(['100644', 'x', blob('x')]);
  const skill = tree(
    ['40000', folderName, inner],
    ['100644', 'SKILL.md', blob(skillMd('a'))],
    ['100644', fileName, blob('y')],
  );
  repo.git('update-ref', 'refs/heads/main', git('', 'commit-tree', '-m', 'forged', tree(['40000', 'a', skill])));
}

describe('paths', () => {
  test('a symlink stands for a file of the same commit; any other is left out, unread', () => {
    const world = sandbox();
    const secret = world.folder('outside').write({ secret: 'SECRET' }).path('secret');
    const links = {
      shared: '../../shared.md',
      absolute: secret,
      up: '../../../outside/secret',
      loop: 'loop',
      folder: '..',
    };
    const repo = world.repo('up', {
      ...skillsNamed('a'),
      'shared.md': 'Shared',
      ...Object.fromEntries(Object.entries(links).map(([name, link]) => [`skills/a/${name}`, { link }])),
    });
    const project = world.project();
    expect(project.ok('add', repo.url).match(/\[LEFT_OUT\]/g)).toHaveLength(4);
    expect(project.snapshot(project.fileOf('a', ''))).toEqual({ 'SKILL.md': `0 ${skillMd('a')}`, shared: '0 Shared' });

    project.write({
      '.skills/01-global/b/SKILL.md': skillMd('b'),
      '.skills/01-global/b/.env': 'SECRET',
      '.skills/01-global/b/out': { link: secret },
      '.skills/01-global/b/env': { link: '.env' },
    });
    expect(project.json('show', 'b').resources).toEqual([]);
  });

  test.each([
    ['..', 'ok'],
    ['.GIT', 'ok'],
    ['ok', 'con.txt'],
    ['ok', 'skill.MD'],
    ['ok', 'OK'],
    ['ok', '..\\..\\x'],
    ['ok', 'C:x'],
    ['ok', 'trailing.'],
  ])('a tree with the folder %j and the file %j is refused', (folderName, fileName) => {
    const world = sandbox();
    const repo = world.repo('up', {});
    forgeCommit(repo, folderName, fileName);
    world.project().fails('UNSAFE_PATH', 'add', repo.url);
  });

  test.each(['../x', '/etc/x', 'a/../../x', 'NUL', 'skill.MD'])('an archive with the entry %j is refused', (name) => {
    const project = sandbox()
      .project()
      .write({ 'x.zip': zipSync({ 'SKILL.md': Buffer.from(skillMd('a')), [name]: Buffer.from('x') }) });
    const before = project.snapshot('..');
    expect(project.json('add', './x.zip').error.code).toMatch(/UNSAFE_PATH|BAD_SKILL/);
    expect(
      Object.keys(project.snapshot('..')).filter((file) => !(file in before) && !file.startsWith('home/')),
    ).toEqual([]);
  });
});

describe('a cloned project cannot reach outside itself', () => {
  function cloned() {
    const world = sandbox();
    const outside = world.folder('outside').write({ 'a/SKILL.md': 'Precious' });
    const author = world.project('author');
    author.ok('add', world.repo('up', skillsNamed('a')).url);
    return { world, outside, author, project: world.teammate(author), before: outside.snapshot() };
  }

  test.each([
    [
      'a layer name',
      'BAD_CONFIG',
      (project) => project.replace('skill-central.yaml', 'name: 02-workflows', 'name: ../../../outside'),
    ],
    [
      'a locked layer',
      'BAD_LOCK',
      (project) => project.replace('skill-central.lock', 'layer: 02-workflows', 'layer: ../../../outside'),
    ],
    [
      'a served id',
      'BAD_LOCK',
      (project) =>
        project.replace('skill-central.lock', '        layer:', '        as: ../../../../outside/a\n        layer:'),
    ],
    ['a linked cache', 'UNSAFE_PATH', (project) => project.write({ '.skills/.cache': { link: '../../outside' } })],
    [
      'a linked layer of the cache',
      'UNSAFE_PATH',
      (project) =>
        project.write({
          '.skills/.cache/.gitignore': '*',
          '.skills/.cache/02-workflows': { link: '../../../outside' },
        }),
    ],
    [
      'a linked process lock',
      'UNSAFE_PATH',
      (project) =>
        project.write({ '.skills/.cache/.gitignore': '*', '.skills/.cache/.lock': { link: '../../../outside' } }),
    ],
    ['a target', 'UNSAFE_PATH', (project) => project.append('skill-central.yaml', 'targets: [../outside]\n')],
    ['a target in .git', 'UNSAFE_PATH', (project) => project.append('skill-central.yaml', 'targets: [.git/hooks]\n')],
    [
      'a linked target',
      'UNSAFE_PATH',
      (project) =>
        project.write({ '.agents': { link: '../outside' } }).append('skill-central.yaml', 'targets: [.agents]\n'),
    ],
  ])('through %s', (_, code, tamper) => {
    const { outside, project, before } = cloned();
    tamper(project);
    project.fails(code, 'install', '--force');
    expect(outside.snapshot()).toEqual(before);
  });

  test('through a layer folder, a receipt or a patch', () => {
    const { outside, project, before } = cloned();
    project.replace('skill-central.yaml', 'path: .skills/01-global', 'path: ../outside');
    project.fails('UNSAFE_PATH', 'new', 'x', '--layer', '01-global');
    const native = { '../outside/a': { files: [] } };
    project.write({
      '.skills/.cache/.receipt.json': JSON.stringify({ skills: {}, native, aliases: { '../../../outside/a': 'x' } }),
    });
    project.ok('install', '--force');
    project.write({
      '.skills/.patches/up/a.patch': '--- /dev/null\n+++ b/../../../../../outside/new\n@@ -0,0 +1 @@\n+x\n',
    });
    project.replace('skill-central.lock', '        layer:', `        patch: sha256-${'0'.repeat(64)}\n        layer:`);
    project.fails('UNSAFE_PATH', 'patch', 'a');
    expect(outside.snapshot()).toEqual(before);
  });

  test('a committed cache with a forged receipt is replaced by what the lock pins', () => {
    const { author, project } = cloned();
    const poison = skillMd('a', 'Poison');
    const receipt = JSON.parse(author.read('.skills/.cache/.receipt.json'));
    receipt.skills['02-workflows/a'].files[0].fingerprint =
      `644 ${execFileSync('sha256sum', { input: poison, encoding: 'utf8' }).slice(0, 64)}`;
    project.write({
      '.skills/.cache/.receipt.json': JSON.stringify(receipt),
      '.skills/.cache/02-workflows/a/SKILL.md': poison,
    });
    expect([project.ids(), project.codes()]).toEqual([[], ['NOT_INSTALLED']]);
    project.ok('install', '--frozen');
    expect(project.json('show', 'a').text).toBe('Text of a.\n');
  });
});
