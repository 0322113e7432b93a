import fs from 'node:fs';
import path from 'node:path';
import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const DAMAGE = {
  emptied: (file) => fs.truncateSync(file),
  'cut short': (file) => fs.truncateSync(file, fs.statSync(file).size >> 1),
  'partly zeroed': (file) => {
    const bytes = fs.readFileSync(file);
    fs.writeFileSync(file, bytes.fill(0, bytes.length >> 2, bytes.length >> 1));
  },
  unreadable: (file) => fs.chmodSync(file, 0),
};
const FILES = [/\.pack$/, /\.idx$/, /^HEAD$/, /^config$/, /^shallow$/, /^refs.pins../, /^FETCH_HEAD$/];
const COMMANDS = ['install', 'add', 'outdated', 'update'];
/** Every command meets every file and every damage. With `EVERY_DAMAGE`, it meets every pair of them. */
const CASES = FILES.flatMap((files, row) =>
  Object.keys(DAMAGE).flatMap((damage, column) =>
    (process.env.EVERY_DAMAGE ? COMMANDS : [COMMANDS[(row + column) % COMMANDS.length]]).map((command) => [
      command,
      damage,
      files,
    ]),
  ),
);

/** A project with `a` and `b` installed from a repository that has moved on since. */
function cached() {
  const world = sandbox();
  const repo = world.repo('up', skillsNamed('a', 'b'));
  const first = repo.git('rev-parse', 'HEAD');
  const project = world.project();
  project.ok('add', repo.url);
  repo.commit({ 'skills/a/SKILL.md': skillMd('a', 'Changed\n') });
  const cache = world.folder(`home/cache/git-v1/${fs.readdirSync(world.home.path('cache/git-v1'))[0]}`);
  return { world, repo, first, project, cache };
}

const textsIn = (project) => ['a', 'b'].map((id) => project.read(`.skills/.cache/02-workflows/${id}/SKILL.md`));

test.each(CASES)('%s is right with %s %s in the cache', (command, damage, files) => {
  const { world, repo, first, project, cache } = cached();
  const damaged = fs.readdirSync(cache.dir, { recursive: true }).filter((file) => files.test(file));
  expect(damaged).not.toEqual([]);
  for (const file of damaged) {
    cache.chmod(file, 0o644);
    DAMAGE[damage](cache.path(file));
  }
  if (command === 'outdated') {
    expect(project.json('outdated').sources).toMatchObject([{ state: 'behind', skills: [{ id: 'a' }], problems: [] }]);
  } else if (command === 'add') {
    const other = world.project('other');
    other.ok('add', `${repo.url}#${first}`);
    expect(other.lock().sources.up.skills).toEqual(project.lock().sources.up.skills);
  } else {
    project.write({ '.skills/.cache': null }).ok(command);
    expect(textsIn(project)).toEqual([command === 'update' ? skillMd('a', 'Changed\n') : skillMd('a'), skillMd('b')]);
  }
});

test.each([
  ['blob', 'skills/a/SKILL.md', 'skills/b/SKILL.md'],
  ['tree', 'skills/a', 'skills/b'],
])('a %s whose content is not its id never reaches a lock', (type, victim, other) => {
  const { world, repo, first, project, cache } = cached();
  const oidOf = (name) => repo.git('rev-parse', `${first}:${name}`);
  const content =
    type === 'blob'
      ? Buffer.from(skillMd('a', 'Wrong\n'))
      : Buffer.concat([Buffer.from('100644 SKILL.md\0'), Buffer.from(oidOf(`${other}/SKILL.md`), 'hex')]);
  fs.rmSync(cache.path('objects'), { recursive: true });
  fs.cpSync(repo.path('.git/objects'), cache.path('objects'), { recursive: true });
  const file = path.join('objects', oidOf(victim).slice(0, 2), oidOf(victim).slice(2));
  cache.write({ [file]: null });
  fs.writeFileSync(cache.path(file), deflateSync(Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content])));
  repo.git('reset', '-q', '--hard', first);

  const second = world.project('second');
  second.ok('add', repo.url);
  expect(second.lock()).toEqual(project.lock());
});

test('a damaged cache cannot be mended offline, and the hint leads out', () => {
  const { project, cache } = cached();
  cache.chmod('config', 0);
  project.write({ '.skills/.cache': null });
  expect(project.run('install', '--offline').stderr).toMatch(/OFFLINE.*`skill-central install`/s);
  project.ok('install');
  project.write({ '.skills/.cache': null }).ok('install', '--offline');
});
