import { describe, expect, test } from 'vitest';
import { connect } from '../support/mcp.ts';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\neight\n';
const lined = (from = '', to = '') => ({ 'skills/a/SKILL.md': skillMd('a', LINES.replace(from, to)) });

function added(files, ...flags) {
  const world = sandbox();
  const repo = world.repo('up', files, 'v1.0.0');
  const project = world.project();
  project.ok('add', `${repo.url}@^1`, ...flags);
  return { world, repo, project };
}

describe('update', () => {
  test('reports each kind of change, with what a reviewer must see first', () => {
    const moved = (id) => ({ [`skills/${id}/SKILL.md`]: skillMd(id, LINES) });
    const { repo, project } = added({ ...skillsNamed('changed', 'gone', 'same'), ...moved('old-name') });
    repo.commit(
      {
        ...skillsNamed('fresh'),
        ...moved('new-name'),
        'skills/old-name': null,
        'skills/gone': null,
        'skills/changed/SKILL.md': skillMd(
          'changed',
          'See https://new.example.com/x\u200b\n',
          'allowed-tools: Bash(rm:*)\nhooks: {}\n',
        ),
        'skills/changed/run.sh': { script: 'echo\n' },
      },
      'v1.1.0',
    );
    repo.commit({}, 'v2.0.0');
    const before = project.snapshot();
    const [source] = project.json('outdated').sources;
    expect(source).toMatchObject({
      state: 'behind',
      current: { tag: 'v1.0.0' },
      wanted: { tag: 'v1.1.0' },
      latest: 'v2.0.0',
    });
    expect(source.skills.map(({ id, change }) => `${id} ${change}`)).toEqual([
      'changed changed',
      'fresh added',
      'gone removed',
      'new-name renamed',
    ]);
    expect(source.skills[0].alerts.join()).toMatch(/hooks.*run\.sh.*Bash\(rm:\*\).*new\.example\.com/);
    expect(project.ok('update', '--dry-run', '--diff')).toContain('+See https://new.example.com/x\\u{200b}');
    expect(project.snapshot()).toEqual(before);

    expect(project.ok('update', 'same')).toMatch(/moves as a whole[^]*changed\/run\.sh:1: is a new executable/);
    expect(project.ids()).toEqual(['changed', 'fresh', 'new-name', 'same']);
    project.ok('update', '--latest');
    expect([project.config().sources.up.version, project.lock().sources.up.tag]).toEqual(['^2.0.0', 'v2.0.0']);
  });

  test('one skill of three stays one, wherever upstream moves it and whatever it is then called', () => {
    const { repo, project } = added({ ...lined(), ...skillsNamed('b', 'c') }, '--skill', 'a');
    repo.commit({ ...skillsNamed('d'), 'skills/a': null, 'moved/z/SKILL.md': skillMd('z', LINES) }, 'v1.1.0');
    expect(project.ok('update')).toContain('renamed from a to z, keeps its id');
    repo.commit({ 'moved/z/more.md': '' }, 'v1.2.0');
    project.ok('update');
    expect(project.ids()).toEqual(['a']);
    expect(project.has(project.fileOf('a', 'more.md'))).toBe(true);
  });

  test("a higher layer's tag moves nothing, and an authored skill still wins", () => {
    const { repo, project } = added(skillsNamed('a'));
    project.write({ '.skills/01-global/a.yaml': promptYaml('a') });
    repo.commit({ 'skills/a/SKILL.md': skillMd('a', '', 'tags: [typescript]\n') }, 'v1.1.0');
    project.ok('update');
    expect(project.lock().sources.up.skills.a.layer).toBe('02-workflows');
    expect(project.skills().a.source).toBe(null);
  });

  test('a new skill whose id is taken is left out, unless its source is a deliberate override', () => {
    const { world, repo, project } = added(skillsNamed('a'));
    const team = world.repo('team', skillsNamed('t'));
    project.ok('add', world.repo('other', skillsNamed('taken')).url);
    project.ok('add', team.url, '--layer', '04-tech-stack');
    project.write({ '.skills/01-global/mine.yaml': promptYaml('mine') });
    repo.commit(skillsNamed('taken', 'mine', 'free'), 'v1.1.0');
    team.commit(skillsNamed('a'));
    expect(project.json('update').sources.find(({ name }) => name === 'up').leftOut).toEqual(['mine', 'taken']);
    expect(project.skills()).toMatchObject({
      a: { source: 'team' },
      taken: { source: 'other' },
      free: { source: 'up' },
    });
    project.ok('remove', 'free');
    project.ok('add', repo.url, '--skill', 'taken', '--rename', 'taken=taken-too');
    expect(project.ids()).toContain('taken-too');
  });

  test('a skill that upstream breaks is not taken away, and a dry run fails as the real one would', () => {
    const { repo, project } = added(skillsNamed('a', 'b'));
    repo.commit({ 'skills/b/SKILL.md': 'No front matter' }, 'v1.1.0');
    expect(project.fails('BAD_SKILL', 'update')).toContain('remove up/b');
    project.ok('remove', 'up/b');
    repo.commit({ 'skills/a/x.md': '\u202e' }, 'v1.2.0');
    expect(project.run('update', '--dry-run')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('HIDDEN_UNICODE'),
    });
  });

  test('outdated reports the others when one remote is unreachable, and fetches from none that stood still', () => {
    const { world, repo, project } = added(skillsNamed('a'));
    const lost = world.repo('lost', skillsNamed('b'));
    project.ok('add', lost.url);
    const calls = world.spyOnGit(project);
    project.ok('outdated');
    expect(calls().filter((call) => call !== 'upload-pack')).toEqual(['ls-remote', 'ls-remote']);
    lost.write({ '.': null });
    repo.commit(skillsNamed('c'), 'v1.1.0');
    const { status, stdout } = project.run('outdated');
    expect([status, stdout]).toEqual([1, expect.stringMatching(/lost .* unknown\nup .* behind/)]);
  });

  test('outdated asks twenty sources side by side', () => {
    const world = sandbox();
    const project = world.project();
    const sources = Array.from(
      { length: 20 },
      (_, n) => `  s${n}: { git: "host:${world.root}/up${n}", overrides: { a: { as: a${n} } } }\n`,
    );
    world.repo('up', skillsNamed('a'));
    const tools = world.folder('.').write(Object.fromEntries(sources.map((_, n) => [`up${n}`, { link: 'up' }])));
    // This ssh answers nobody until all twenty have called.
    const gate = `touch "$GATE/$$"; while [ "$(ls "$GATE" | wc -l)" -lt 20 ]; do sleep 0.05; done`;
    tools.write({ ssh: { script: `#!/bin/sh\n${gate}\nfor last; do :; done\nexec sh -c "$last"\n` } });
    project.write({ 'skill-central.yaml': `sources:\n${sources.join('')}` });
    Object.assign(project.env, {
      GIT_SSH: tools.path('ssh'),
      GIT_SSH_VARIANT: 'ssh',
      GATE: world.folder('gate-1').dir,
    });
    project.ok('install');
    project.env.GATE = world.folder('gate-2').dir;
    expect(project.ok('outdated').match(/up to date/g)).toHaveLength(20);
  });
});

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

test('two teammates add, merge, patch, update and remove, and end with the same bytes', () => {
  const world = sandbox();
  const [shared, extra] = [world.repo('shared', lined(), 'v1.0.0'), world.repo('extra', skillsNamed('b'))];
  const first = world.project('first', 'first-home');
  first.ok('init');
  first.commit();
  world.folder('.').git('clone', '-q', 'first', 'second');
  const second = world.project('second', 'second-home');
  second.git('checkout', '-q', '-b', 'topic');

  first.ok('add', `${shared.url}@^1`);
  first.commit();
  second.ok('add', extra.url);
  second.commit();
  expect(() => first.git('pull', '--no-rebase', '../second', 'topic')).toThrow();
  first.write({ 'skill-central.yaml': first.read('skill-central.yaml').replace(/^[<=>]{7}.*\n/gm, '') });
  first.ok('install');
  first.replace(first.fileOf('a'), 'two', 'TWO');
  first.ok('patch', 'a');
  first.commit();

  second.git('pull', '-q', '../first', 'main');
  second.ok('install', '--frozen');
  shared.commit(lined('five', 'FIVE'), 'v1.1.0');
  second.ok('update');
  second.ok('remove', 'extra');
  second.commit();

  first.git('pull', '-q', '../second', 'topic');
  first.ok('install', '--frozen');
  expect(first.snapshot()).toEqual(second.snapshot());
  expect(first.read(first.fileOf('a'))).toMatch(/TWO[^]*FIVE/);
  expect([first.codes(), first.git('status', '--porcelain')]).toEqual([[], '']);
});
