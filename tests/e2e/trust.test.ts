import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { openCatalog, trust } from '../../dist/lib/index.js';
import { connect, eventually } from '../support/mcp.ts';
import { BINARY, promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const SECRET = 'hunter2';
const COMMAND_IN_HINT = /`(skill-central trust [^`]+)`/;
const layerAt = (path, name = 'team') => ({
  'skill-central.yaml': `layers:\n  - { name: ${name}, path: ${JSON.stringify(path)}, priority: 5 }\n`,
});

/** A project beside another one's private skills. */
function cloned(files, outsideName = 'outside') {
  const world = sandbox();
  const outside = world.folder(outsideName).write({
    'skills/private/SKILL.md': skillMd('private', SECRET),
    'private.yaml': promptYaml('private', SECRET),
    'private.zip': zipSync({ 'SKILL.md': Buffer.from(skillMd('private', SECRET)) }),
    'broken.yaml': `${SECRET}: ${SECRET}\n`,
  });
  const project = world.project();
  project.commit(files);
  return { world, outside, project };
}

/** Runs the command in a message through a shell, as a person would. */
function follow({ dir, env }, message) {
  const script = `sc() { "${process.execPath}" "${BINARY}" "$@"; }\n${COMMAND_IN_HINT.exec(message)[1].replace('skill-central', 'sc')}`;
  execFileSync('sh', ['-c', script], { cwd: dir, env });
}

function everythingPrinted(project) {
  const commands = [
    ['list'],
    ['show', 'private'],
    ['search', 'private'],
    ['doctor'],
    ['new', '--from', 'private'],
    ['install'],
  ];
  return commands.map((args) => project.run(...args)).map(({ stdout, stderr }) => stdout + stderr);
}

describe('what lies outside the repository waits for `trust`', () => {
  test.each([
    ['a layer', layerAt('../outside/skills')],
    ['a layer that is one file', layerAt('../outside/private.yaml')],
    ['a symlink on the way to a layer', { ...layerAt('way/skills'), way: { link: '../outside' } }],
    ['`.skills`', { '.skills': { link: '../outside/skills' } }],
    ['a linked skill', { '.skills/private': { link: '../../outside/skills/private' } }],
    ['a SKILL.md', { '.skills/private/SKILL.md': { link: '../../../outside/skills/private/SKILL.md' } }],
    ['a YAML file', { '.skills/private.yaml': { link: '../../outside/private.yaml' } }],
    ['an archive', { '.skills/private.zip': { link: '../../outside/private.zip' } }],
    ['a layer in .git', { ...layerAt('.git/notes'), '.git/notes/private.yaml': promptYaml('private', SECRET) }],
  ])('%s', (_, files) => {
    const { project } = cloned({});
    project.write(files);
    const [list, show, search, doctor, ...others] = everythingPrinted(project);
    expect([list, show, search, doctor, ...others].join()).not.toMatch(new RegExp(`${SECRET}|About private`));
    for (const message of [list, show, doctor]) expect(message).toMatch(COMMAND_IN_HINT);
    expect(project.ids()).toEqual([]);

    const before = project.snapshot();
    follow(project, show);
    expect([project.json('show', 'private').text, project.snapshot()]).toEqual([SECRET, before]);
  });

  test('the command is quoted for a shell, and names the project when given from elsewhere', () => {
    const name = "it's $(touch x) a\\b";
    const { world, project } = cloned({ '.skills/x': { link: `../../${name}/skills` } }, name);
    const elsewhere = world.project('elsewhere');
    follow(elsewhere, elsewhere.ok('list', '--project', project.dir));
    expect([project.ids(), elsewhere.has('x')]).toEqual([['private'], false]);
  });

  test('one command opens all the layers behind a linked `.skills`', () => {
    const { outside, project } = cloned({ '.skills': { link: '../outside' } });
    outside.write({ 'more/b.yaml': promptYaml('b') });
    project.write(layerAt('.skills/skills'));
    project.append('skill-central.yaml', '  - { name: more, path: .skills/more, priority: 6 }\n');
    follow(project, project.ok('list'));
    expect(project.ids()).toEqual(['b', 'private']);
  });

  test('trust holds for one project, is listed, and can be taken back', () => {
    const { world, outside, project } = cloned(layerAt('../outside/skills'));
    const other = world.project('other').write(layerAt('../outside/skills'));
    expect(project.json('trust', '../outside')).toEqual({ project: project.dir, trusted: [outside.dir] });
    expect([project.ids(), other.ids(), other.json('trust').trusted]).toEqual([['private'], [], []]);
    expect(project.ok('trust')).toContain(outside.dir);
    expect(project.ok('completion', 'words', '--', 'trust', '--revoke', '')).toBe(`${outside.dir}\n`);
    project.fails('NOT_FOUND', 'trust', '../nowhere');
    expect(project.fails('NOT_FOUND', 'trust', '--revoke', '../outside/skills')).toContain(outside.dir);
    project.ok('trust', '--revoke', '../outside');
    expect(project.ids()).toEqual([]);
  });

  test('a symlink that leaves a trusted folder needs trust of its own', () => {
    const { outside, project } = cloned(layerAt('../outside/skills'));
    outside.write({ 'b.yaml': promptYaml('b'), 'skills/b.yaml': { link: '../b.yaml' } });
    project.ok('trust', '../outside/skills');
    expect(project.ids()).toEqual(['private']);
  });

  test.each(['', '{"a', 'null', '{"PROJECT": 5}'])(
    'a trust file that holds %j allows nothing, and is mended',
    (text) => {
      const { world, project } = cloned(layerAt('../outside/skills'));
      world.home.write({ '.skill-central/trust.json': text.replace('PROJECT', project.dir) });
      follow(project, project.ok('list'));
      expect(project.ids()).toEqual(['private']);
    },
  );

  test('native folders follow', () => {
    const { project } = cloned(layerAt('../outside/skills'));
    project.append('skill-central.yaml', 'targets: [.agents/skills]\n');
    const isLinkedAfter = (...args) => project.ok(...args) && project.has('.agents/skills/private');
    expect([
      isLinkedAfter('install'),
      isLinkedAfter('trust', '../outside'),
      isLinkedAfter('trust', '--revoke', '../outside'),
    ]).toEqual([false, true, false]);
  });

  test('a running server gives the command, and follows', async () => {
    const { project } = cloned(layerAt('../outside/skills'));
    const client = await connect(project);
    const { isError, text } = await client.call('load_skill', { id: 'private' });
    expect([isError, client.getInstructions()]).toEqual([true, expect.stringMatching(COMMAND_IN_HINT)]);
    follow(project, text);
    await eventually(async () => expect(await client.promptNames()).toContain('private'));
    project.append('skill-central.yaml', 'broken');
    project.ok('trust', '--revoke', '../outside/skills');
    await eventually(async () => expect(await client.promptNames()).not.toContain('private'));
  });

  test('the library trusts, and refuses a skill that became a symlink after it was found', async () => {
    const { outside, project } = cloned({ '.skills/private/SKILL.md': skillMd('private') });
    const options = { cwd: project.dir, home: project.env.HOME, env: project.env };
    const catalog = await openCatalog(options);
    project.write({ '.skills/private': { link: '../../outside/skills/private' } });
    await expect(catalog.get('private')).rejects.toMatchObject({ code: 'UNSAFE_PATH' });
    await expect(catalog.readResource('skill://private/SKILL.md')).rejects.toMatchObject({ code: 'UNSAFE_PATH' });
    expect((await trust('../outside', options)).trusted).toEqual([outside.dir]);
    expect((await (await openCatalog(options)).get('private')).text).toBe(SECRET);
  });
});

describe('no trust is needed for', () => {
  test('a layer elsewhere in the same repository', () => {
    const world = sandbox();
    world.repo('mono', skillsNamed('a'));
    expect(world.project('mono/packages/app').write(layerAt('../../skills')).ids()).toEqual(['a']);
  });

  test("the user's own layers, and folders on the command line", () => {
    const { world, outside, project } = cloned({ 'mine/private': { link: '../../outside/skills/private' } });
    expect(project.json('mcp', 'mine', '--list-skills').skills).toHaveLength(1);
    project.ok('new', '--global', 'own');
    world.home.write({ '.skill-central/skills/private': { link: outside.path('skills/private') } });
    expect([project.ids(), world.project('home').ids()]).toEqual([
      ['own', 'private'],
      ['own', 'private'],
    ]);
  });
});

describe('a project gets no further by', () => {
  test("taking the name of a user's layer", () => {
    const { world, project } = cloned({});
    project.ok('new', '--global', 'own');
    for (const path of ['../outside/skills', '~/.skill-central/skills']) {
      project.write(layerAt(path, 'personal')).append('skill-central.yaml', 'targets: [.agents/skills]\n');
      project.ok('install');
      expect([project.ids(), project.has('.agents/skills/own')]).toEqual([['own'], false]);
    }
    world.home.write({ '.skill-central/config.yaml': layerAt('notes')['skill-central.yaml'] });
    expect(project.write({ notes: { link: '../outside/skills' } }).ids()).toEqual([]);
  });

  test('lying in a home folder that is a git repository', () => {
    const world = sandbox();
    world.home.commit(skillsNamed('private'));
    expect(world.project('home/downloads/unzipped').write(layerAt('~/skills')).ids()).toEqual([]);
  });

  test.each([
    ['skill-central.yaml', '../outside/broken.yaml'],
    ['skill-central.yaml', '.env'],
    ['skill-central.lock', '../outside/broken.yaml'],
    ['.skills/.cache/.receipt.json', '../../../outside/broken.yaml'],
    ['.skills/private.yaml', '../../outside/broken.yaml'],
    ['.skills/private.yaml', '../.env'],
    ['.skills/private/SKILL.md', '../../.env'],
    ['.skills/private/SKILL.md', '../../production.env'],
    ['.skills/private/SKILL.md', '.env'],
  ])('linking %s to %s', (file, link) => {
    const { project } = cloned({ [file]: { link } });
    const text = `${SECRET}: ${SECRET}\n`;
    project.write({ '.env': text, 'production.env': text, '.skills/private/.env': text });
    const printed = everythingPrinted(project);
    expect(printed[0]).toMatch(COMMAND_IN_HINT);
    expect(printed.join()).not.toContain(SECRET);
  });

  function besideAnInstall() {
    const world = sandbox();
    const owner = world.project('owner');
    owner.ok('add', world.repo('up', { 'private/SKILL.md': skillMd('private', SECRET) }).url, '--layer', '01-global');
    return { owner, project: world.teammate(owner) };
  }

  test.each(['', '/.cache', '/.cache/01-global', '/.cache/01-global/private', '/.cache/01-global/private/SKILL.md'])(
    "linking .skills%s to another project's",
    async (part) => {
      const { owner, project } = besideAnInstall();
      const receipt = '.skills/.cache/.receipt.json';
      project
        .write({ [receipt]: owner.read(receipt) })
        .write({ [`.skills${part}`]: { link: owner.path(`.skills${part}`) } });
      expect(project.ids()).toEqual([]);
      expect(project.run('show', 'private').stdout).toBe('');
      follow(project, project.ok('list'));
      await setTimeout(60);
      expect(project.ids()).toEqual(['private']);
      project.ok('trust', '--revoke', ...project.json('trust').trusted);
      expect(project.ids()).toEqual([]);
    },
  );

  test('forging the main file in a receipt', () => {
    const { owner, project } = besideAnInstall();
    owner.append(owner.fileOf('private'), '\nMore\n');
    owner.ok('patch', 'private');
    fs.cpSync(owner.dir, project.dir, { recursive: true });
    project.write({ 'ignored.yaml': promptYaml('private', 'Ignored') });
    project.replace('.skills/.cache/.receipt.json', '"main":"SKILL.md"', '"main":"../../../../ignored.yaml"');
    expect(project.ids()).toEqual([]);
  });
});
