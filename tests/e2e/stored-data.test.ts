/**
 * The fixture is every file that the build of 450d469 left after `add` (with a range, a rename, an exclusion and an
 * acceptance), `new`, `add --global`, `connect --native` and `patch`, then a hand edit and a private `.env`.
 */
import { expect, test } from 'vitest';
import stored from '../fixtures/stored-by-450d469.json' with { type: 'json' };
import { connect } from '../support/mcp.ts';
import { sandbox } from '../support/sandbox.ts';

const INSTALLED = '.skills/.cache/02-workflows';
const IDS = ['edited', 'greet', 'mine', 'new-name', 'patched', 'risky'];

function opened() {
  const world = sandbox();
  for (const home of ['home', 'clone-home']) world.fakeHosts(home);
  // The same dates give the same commits as the lock has.
  const [repo] = Object.entries(stored.repositories).map(([name, files]) => {
    const folder = world.folder(name);
    Object.assign(folder.env, { GIT_AUTHOR_DATE: stored.date, GIT_COMMITTER_DATE: stored.date });
    folder.commit(files, 'v1.0.0');
    return folder;
  });
  world.home.write(stored.home);
  const project = world.project();
  project.commit(stored.project);
  const upstreamChanges = (from, to) => {
    for (const id of ['patched', 'edited']) repo.replace(`skills/${id}/SKILL.md`, from, to);
    repo.commit({}, 'v1.1.0');
  };
  return { world, project, upstreamChanges };
}

test('in place, it opens whole, and install changes no file but the receipt', async () => {
  const { world, project } = opened();
  expect(project.ids()).toEqual([...IDS, 'everywhere'].sort());
  const before = [project.snapshot(), world.home.snapshot('.skill-central')];
  expect(project.ok('install', '--offline')).toContain('hand edits make `edited` differ');
  project.ok('install', '--global', '--frozen', '--offline');
  expect([project.snapshot(), world.home.snapshot('.skill-central')]).toEqual(before);
  expect(project.codes().filter((code) => code !== 'CANNOT_START')).toEqual(['EDITED']);

  const client = await connect(project);
  expect(await client.prompt('patched')).toMatch(/our line[^]*added\.md/);
  expect(await client.prompt('edited')).toContain('by hand');
  expect(await client.prompt('greet', { who: 'you' })).toBe('Hello you');
  expect(await client.prompt('everywhere')).toContain('Text of everywhere');
});

test.each([[[]], [['--frozen']]])(
  'in a fresh clone, install %j gives the same skills and leaves git clean',
  (flags) => {
    const { world, project } = opened();
    world.folder('.').git('clone', '-q', 'project', 'clone');
    const clone = world.project('clone', 'clone-home');
    clone.ok('install', ...flags);
    expect([clone.ids(), clone.git('status', '--porcelain')]).toEqual([IDS, '']);
    project.write({ [`${INSTALLED}/patched/.env`]: null }).replace(`${INSTALLED}/edited/SKILL.md`, 'by hand', 'line 9');
    expect(clone.snapshot()).toEqual(project.snapshot());
  },
);

test('its patch, hand edit and private file are carried through an update', () => {
  const { project, upstreamChanges } = opened();
  upstreamChanges('line 7\n', 'upstream\n');
  project.fails('EDITED', 'update');
  project.ok('patch', 'edited');
  project.ok('update');
  expect(project.read('.claude/skills/patched/SKILL.md')).toContain('our line\nline 6\nupstream\n');
  expect(project.read('.claude/skills/edited/SKILL.md')).toContain('upstream\nline 8\nby hand\n');
  expect(project.read(`${INSTALLED}/patched/.env`)).toBe('KEY=1\n');
});

test('its patch, which names no commit, merges with a later one', () => {
  const { project, upstreamChanges } = opened();
  const edit = (from, to) => {
    project.ok('install', '--force');
    project.replace(`${INSTALLED}/patched/SKILL.md`, from, to);
    project.ok('patch', 'patched');
    project.commit();
  };
  upstreamChanges('line 7\n', 'upstream\n');
  project.git('checkout', '-q', '-b', 'topic');
  project.ok('update', '--force');
  edit('line 18', 'theirs');
  project.git('checkout', '-q', 'main');
  edit('our line', 'line 5');
  expect(() => project.git('merge', 'topic')).toThrow();
  project.ok('install');
  expect(project.read(`${INSTALLED}/patched/SKILL.md`)).toMatch(/line 5\nline 6\nupstream\n[^]*theirs/);
});

test('a patch that a teammate dropped does not come back through its receipt, which lacks the patch', () => {
  const { world, project } = opened();
  world.folder('.').git('clone', '-q', 'project', 'clone');
  const clone = world.project('clone', 'clone-home');
  clone.ok('patch', '--drop', 'patched');
  clone.commit();
  project.replace(`${INSTALLED}/patched/SKILL.md`, 'line 15', 'mine');
  project.git('pull', '-q', '../clone', 'main');
  project.ok('patch', 'patched');
  expect(project.read('.skills/.patches/acme-team/patched.patch').match(/^[+-]\w.*/gm)).toEqual(['-line 15', '+mine']);
});
