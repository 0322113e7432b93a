import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { expect, test, vi } from 'vitest';
import { openCatalog } from '../../dist/lib/index.js';
import { connect } from '../support/mcp.ts';
import { seeded } from '../support/random.ts';
import { sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

/** `npm run soak` raises these. */
const KILLS_PER_COMMAND = Number(process.env.KILLS_PER_COMMAND ?? 4);
const RACE_ROUNDS = Number(process.env.RACE_ROUNDS ?? 1);
const SOAK = { timeout: 60_000 + 5000 * Math.max(KILLS_PER_COMMAND, RACE_ROUNDS) };
const IDS = Array.from({ length: 12 }, (_, n) => `s${n}`);

function release(version) {
  const filesOf = (id) => [
    [`${id}/SKILL.md`, skillMd(id, `first\n\n\n\n${version}\n`)],
    ...['a', 'b', 'c'].map((name) => [`${id}/${name}.md`, version]),
  ];
  return Object.fromEntries(IDS.flatMap(filesOf));
}

/** Counts a process's steps, meaning its renames, deletions and children, and sends it SIGKILL before the chosen one. */
const SABOTEUR = `const fs = require('fs'), children = require('child_process');
let steps = 0;
for (const [owner, name] of [[fs, 'renameSync'], [fs, 'unlinkSync'], [fs, 'rmSync'], [children, 'spawn']]) {
  const real = owner[name];
  owner[name] = (...args) => {
    if (!String(args[0]).includes('.code-cache') && ++steps === Number(process.env.DIE_AT)) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
process.on('exit', () => console.error('steps', steps));`;

test.each([['add', '../up@^1'], ['update'], ['install'], ['remove', 'up']])(
  'SIGKILL during %s serves no half skill, loses no edit, and the command then succeeds',
  SOAK,
  async (...command) => {
    const world = sandbox();
    const repo = world.repo('up', release('v1'), 'v1.0.0');
    const start = world.project('start', 'start-home');
    start.ok('add', world.repo('other', skillsNamed('edited')).url);
    start.append('skill-central.yaml', 'targets: [.agents/skills]\n');
    start.append(start.fileOf('edited'), 'Mine\n');
    if (command[0] !== 'add') {
      start.ok('add', '../up@^1');
      start.replace(start.fileOf('s0'), 'first', 'patched');
      start.ok('patch', 's0');
      if (command[0] !== 'remove')
        for (const id of IDS) start.write({ [`.skills/.cache/02-workflows/${id}/.env`]: 'KEY' });
      repo.commit(release('v2'), 'v1.1.0');
    }
    if (command[0] === 'install') {
      const teammate = world.teammate(start);
      teammate.ok('update');
      for (const file of ['skill-central.lock', '.skills/.patches/up/s0.patch'])
        start.write({ [file]: teammate.read(file) });
    }
    const saboteur = world.folder('tools').write({ 'saboteur.cjs': SABOTEUR }).path('saboteur.cjs');
    const copy = (name) => {
      for (const suffix of ['', '-home'])
        fs.cpSync(`${start.dir}${suffix}`, `${world.root}/${name}${suffix}`, {
          recursive: true,
          verbatimSymlinks: true,
        });
      const project = world.project(name, `${name}-home`);
      project.env.NODE_OPTIONS = `--require ${saboteur}`;
      return project;
    };
    const [undisturbed, startedAt] = [copy('undisturbed'), Date.now()];
    const steps = Number(/steps (\d+)/.exec(undisturbed.ok(...command))[1]);
    const duration = Date.now() - startedAt;
    const settled = (project) =>
      Object.entries(project.snapshot()).filter(([file]) => !/\.tmp($|\/)|\.lock\.\w/.test(file));

    const random = seeded(command[0].length * 7919);
    for (let round = 0; round < KILLS_PER_COMMAND; round++) {
      const project = copy(`round-${round}`);
      // Mostly between two steps, spread over all of them; sometimes at any moment, git's included.
      const isTimed = round % 4 === 3;
      project.env.DIE_AT = isTimed ? '' : String(1 + Math.floor(((round + random()) / KILLS_PER_COMMAND) * steps));
      const { child, done } = project.start(...command);
      if (isTimed) await setTimeout(random() * duration * 0.7).then(() => child.kill('SIGKILL'));
      const { status } = await done;
      delete project.env.NODE_OPTIONS;

      for (const { id, location, edited } of Object.values(project.skills()).filter(({ source }) => source === 'up')) {
        const versions = Object.values(project.snapshot(location)).flatMap((content) => /v\d/.exec(content)?.[0] ?? []);
        expect({ id, edited, versions }).toEqual({ id, edited: false, versions: Array(4).fill(versions[0]) });
      }
      const hadFinished =
        status === 0 ||
        (!project.has('.skills/.cache/.lock') && isDeepStrictEqual(settled(project), settled(undisturbed)));
      if (!hadFinished) project.ok(...command);
      expect(settled(project), `round ${round}, step ${project.env.DIE_AT}`).toEqual(settled(undisturbed));
      expect(project.read(project.fileOf('edited'))).toContain('Mine');
    }
  },
);

test('four adds at once all land, in one project or in four that share a cache', SOAK, async () => {
  const world = sandbox();
  const names = ['a', 'b', 'c', 'd'];
  for (const name of names) world.repo(name, skillsNamed(name));
  for (let round = 0; round < RACE_ROUNDS; round++) {
    const shared = world.project(`one-${round}`, `home-${round}`);
    const apart = names.map((name) => world.project(`${name}-${round}`, `other-home-${round}`));
    const results = await Promise.all(
      [
        ...names.map((name) => shared.start('add', `../${name}`)),
        ...apart.map((project) => project.start('add', '../a')),
      ].map(({ done }) => done),
    );
    expect(results.filter(({ status }) => status !== 0)).toEqual([]);
    expect([shared.ids(), Object.keys(shared.config().sources), ...apart.map((project) => project.ids())]).toEqual([
      names,
      names,
      ['a'],
      ['a'],
      ['a'],
      ['a'],
    ]);
  }
});

test.each([
  ['a stale shallow.lock', (cache) => cache.write({ 'shallow.lock': '' })],
  ['a lost HEAD', (cache) => cache.write({ HEAD: null })],
  ['lost objects', (cache) => cache.write({ 'objects/pack': null })],
  [
    'garbled packs',
    (cache) =>
      fs
        .readdirSync(cache.path('objects/pack'))
        .filter((file) => file.endsWith('.pack'))
        .forEach((file) =>
          cache.write({ [`objects/pack/${file}`]: null }).write({ [`objects/pack/${file}`]: 'garbage' }),
        ),
  ],
])('a machine cache with %s mends itself', (_, damage) => {
  const world = sandbox();
  const repo = world.repo('up', skillsNamed('a'));
  const project = world.project();
  project.ok('add', repo.url);
  const cache = () => world.folder(`home/cache/git-v1/${fs.readdirSync(world.home.path('cache/git-v1'))[0]}`);
  damage(cache());
  project.write({ '.skills/.cache': null });
  project.ok('install');
  damage(cache());
  repo.commit(skillsNamed('b'));
  project.ok('update');
  expect(project.ids()).toEqual(['a', 'b']);
});

test('a running server never serves half a skill while it is replaced', async () => {
  const world = sandbox();
  const repo = world.repo('up', release('v1'));
  const project = world.project();
  project.ok('add', repo.url);
  const client = await connect(project);
  repo.commit(release('v2'));
  let isUpdating = true;
  const updating = project.start('update').done.finally(() => (isUpdating = false));
  const answers = new Set();
  while (isUpdating) {
    const { isError, text } = await client.call('load_skill', { id: 's11' });
    answers.add(isError ? text : /v\d\n[^]*a\.md\n.*b\.md\n.*c\.md/.test(text) || text);
  }
  expect([(await updating).status, ...answers]).toEqual([0, true]);
  expect(await client.prompt('s11')).toContain('v2');
});

test('a skill that is replaced between two steps of a read is read again, and not taken for edited', async () => {
  const world = sandbox();
  const repo = world.repo('up', release('v1'));
  const project = world.project();
  project.ok('add', repo.url);
  repo.commit({ ...release('v2'), 's0/.new': 'v2' });
  const catalog = await openCatalog({ cwd: project.dir, home: project.env.HOME, env: project.env });
  await catalog.get('s0');

  const list = fs.readdirSync;
  const spy = vi.spyOn(fs, 'readdirSync').mockImplementation((...args) => {
    spy.mockRestore();
    project.ok('update');
    return list(...args);
  });
  const { text, resources, edited } = await catalog.get('s0');
  expect([text.trim().slice(-2), resources.length, edited]).toEqual(['v2', 4, false]);
});
