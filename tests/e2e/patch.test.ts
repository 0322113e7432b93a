import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { connect } from '../support/mcp.ts';
import { added, LINES, lined } from '../support/projects.ts';
import { skillMd, skillsNamed } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('patch', () => {
  function patched() {
    const setup = added({ ...lined(), 'skills/a/old.md': 'Old\n' });
    setup.project.replace(setup.project.fileOf('a'), 'two', 'TWO');
    setup.project.ok('patch', 'a');
    return setup;
  }

  test('carries text, binary, new, deleted and executable files to a teammate, but no .env', async () => {
    const { world, project } = patched();
    const folder = project.fileOf('a', '');
    project.write({
      [`${folder}/old.md`]: null,
      [`${folder}/日本 語.bin`]: Buffer.from([0, 255, 10, 13, 10, 1]),
      [`${folder}/go.sh`]: { script: 'no newline' },
      [`${folder}/empty`]: '',
      [`${folder}/.env`]: 'SECRET',
    });
    project.ok('patch', 'a');
    expect(project.read('.skills/.patches/up/a.patch')).not.toContain('SECRET');
    expect(project.read('.skills/.patches/.gitattributes')).toBe('* -text\n');
    expect(project.codes()).toEqual([]);
    const teammate = world.teammate(project);
    teammate.ok('connect', 'codex', '--native');
    teammate.ok('install', '--frozen');
    const { '.env': _, ...shared } = project.snapshot(folder);
    expect(teammate.snapshot('.agents/skills/a')).toEqual(shared);
    expect(await (await connect(teammate)).prompt('a')).toContain('TWO');
    expect(teammate.ok('why', 'a')).toContain('.skills/.patches/up/a.patch');
  });

  test('is merged three ways by update, and goes once upstream has it', () => {
    const { repo, project } = patched();
    repo.commit(lined('four', 'FOUR'), 'v1.1.0');
    expect(project.ok('update')).toContain('patch merged');
    expect(project.read(project.fileOf('a'))).toContain('TWO\nthree\nFOUR');
    repo.commit(lined('two\nthree\nfour', 'TWO\nthree\nFOUR'), 'v1.2.0');
    expect(project.ok('update')).toContain('upstream has your patch');
    expect([project.has('.skills/.patches/up'), project.lock().sources.up.skills.a.patch]).toEqual([false, undefined]);
  });

  test('on a conflict the old pin works until the markers are resolved', () => {
    const { repo, project } = patched();
    repo.commit(lined('two', '2'), 'v1.1.0');
    const { status, stderr } = project.run('update');
    expect([status, project.lock().sources.up.tag]).toEqual([1, 'v1.0.0']);
    expect(project.json('show', 'a').text).toContain('TWO');
    const file = /\.skills\/\.cache\/\.conflicts\S+/.exec(stderr)[0];
    project.fails('PATCH_CONFLICT', 'update');
    project.replace(file, /<{7}[^]*>{7}.*\n/, 'TWO (2)\n');
    project.ok('update');
    expect(project.json('show', 'a').text).toContain('one\nTWO (2)\nthree');
    expect([project.has(file), project.codes()]).toEqual([false, []]);
  });

  test('a resolution answers its own conflict: it outlasts other changes, and settles no new one', () => {
    const { repo, project } = patched();
    repo.commit({ ...lined('two', '2'), 'skills/a/old.md': 'Upstream\n' }, 'v1.1.0');
    const resolve = (name, text) =>
      project.write({ [new RegExp(`\\.skills/\\S+/${name}`).exec(project.run('update').stderr)[0]]: text });
    resolve('SKILL.md', skillMd('a', 'Resolved\n'));
    project.write({ [project.fileOf('a', 'old.md')]: 'Mine\n' });
    project.ok('patch', 'a');
    repo.commit(skillsNamed('unrelated'), 'v1.2.0');
    resolve('old.md', 'Both\n');
    project.ok('update');
    expect(project.snapshot(project.fileOf('a', ''))).toEqual({
      'SKILL.md': `0 ${skillMd('a', 'Resolved\n')}`,
      'old.md': '0 Both\n',
    });
    expect(project.has('.skills/.cache/.conflicts')).toBe(false);
  });

  test('applies again when the lock is regenerated, or the skill is added back', () => {
    const { project } = patched();
    project.write({ 'skill-central.lock': null }).ok('install');
    project.ok('remove', 'up');
    project.ok('add', '../up');
    expect([project.json('show', 'a').text, project.codes()]).toEqual([LINES.replace('two', 'TWO'), []]);
  });

  test('--drop undoes it, but not newer edits', () => {
    const { project } = patched();
    project.append(project.fileOf('a'), 'More\n');
    project.fails('EDITED', 'patch', '--drop', 'a');
    project.ok('patch', '--drop', 'a', '--force');
    expect([project.read(project.fileOf('a')), project.has('.skills/.patches/up')]).toEqual([
      skillMd('a', LINES),
      false,
    ]);
  });

  test('a patch that differs from its hash is refused until it is taken on purpose', () => {
    const { project } = patched();
    project.replace('.skills/.patches/up/a.patch', 'TWO', 'EVIL');
    expect(project.fails('STALE_PATCH', 'install')).toContain('a.patch');
    expect(project.codes()).toEqual(['STALE_PATCH']);
    project.fails('STALE_PATCH', 'install', '--force');
    project.ok('patch', 'a');
    expect(project.json('show', 'a').text).toContain('EVIL');
  });

  test("edits of an older pin are merged with the lock's, not laid over it", () => {
    const { world, repo, project } = added(lined());
    project.replace(project.fileOf('a'), 'two', 'TWO');
    repo.commit(lined('seven', 'SEVEN'), 'v1.1.0');
    const teammate = world.teammate(project);
    teammate.ok('update');
    project.write({ 'skill-central.lock': teammate.read('skill-central.lock') });
    project.fails('EDITED', 'install');
    project.ok('patch', 'a');
    expect(project.json('show', 'a').text).toMatch(/TWO[^]*SEVEN/);
  });

  test('an edit that breaks the skill is not recorded, and removal keeps the patch file', () => {
    const { project } = patched();
    const file = project.fileOf('a');
    project.replace(file, /description.*\n/, '');
    project.fails('BAD_SKILL', 'patch', 'a');
    expect(project.ok('remove', 'up', '--force')).toContain('UNUSED_PATCH');
    expect(project.codes()).toEqual(['UNUSED_PATCH']);
  });
});

describe('what `patch` prints', () => {
  test('what it recorded, and what it dropped', () => {
    const { project } = withAcme();
    project.append(project.fileOf('code-review'), 'Check the docs too.\n');
    expect(transcript(project, 'patch', 'code-review')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      Patched code-review (\`SKILL.md\`)
      Commit .skills/.patches/acme-skills/code-review.patch and the lock
      ----- stderr -----
      "
    `);
    expect(transcript(project, 'patch', '--drop', 'code-review')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      Dropped the patch of code-review
      ----- stderr -----
      "
    `);
  });
});
