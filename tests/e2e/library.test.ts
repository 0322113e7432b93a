import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import {
  add,
  board,
  connect,
  createMcpServer,
  doctor,
  importSkills,
  init,
  install,
  listSource,
  newSkill,
  openCatalog,
  outdated,
  patch,
  remove,
  SkillCentralError,
  searchRegistries,
  trust,
  update,
  validate,
  why,
} from '../../dist/lib/index.js';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const surroundings = ({ dir, env }) => ({ cwd: dir, home: env.HOME, env });

test('adds, installs, reads and serves what the CLI does', async () => {
  const world = sandbox();
  const project = world.project();
  const repo = world.repo('up', {
    ...skillsNamed('pdf'),
    'skills/pdf/ref.md': 'Ref',
    'hi.yaml': promptYaml('hi', 'Hello {{who}}', 'tags: greet\narguments: [{ name: who, required: true }]\n'),
  });
  expect((await add(repo.url, surroundings(project))).installed).toHaveLength(2);
  const teammate = world.teammate(project);
  expect(await install({ ...surroundings(teammate), frozen: true })).toMatchObject({ total: 2, lockChanged: false });

  const catalog = await openCatalog(surroundings(teammate));
  expect(catalog.list()).toEqual(teammate.json('list').skills);
  expect(await catalog.search('pdf')).toEqual(teammate.json('search', 'pdf').results);
  expect([(await catalog.get('hi', { who: 'you' })).text, await catalog.compose('greet', { who: 'all' })]).toEqual([
    'Hello you',
    'Hello all',
  ]);
  expect(await catalog.compose('greet')).toBe('Hello {{who}}');
  expect((await catalog.readResource((await catalog.get('pdf')).resources[0])).text).toBe('Ref');
  await expect(catalog.get('pfd')).rejects.toSatisfy(
    (error) => error instanceof SkillCentralError && error.code === 'NOT_FOUND',
  );

  const server = await createMcpServer({ ...surroundings(project), folders: [repo.path('skills')] });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await (await server.factory()).connect(far);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['skills:compose', 'pdf']);
  await client.close();
  server.close();
});

test('an aborted add is no bug, and leaves no trace', async () => {
  const world = sandbox();
  const project = world.project();
  const adding = add(world.repo('up', skillsNamed('pdf')).url, {
    ...surroundings(project),
    signal: AbortSignal.abort(),
  });
  await expect(adding).rejects.toMatchObject({ code: 'INTERRUPTED' });
  expect(project.snapshot()).toEqual({});
});

test('lists a source, reviews its update as facts, takes it, and removes a skill', async () => {
  const world = sandbox();
  const project = world.project();
  const here = surroundings(project);
  const repo = world.repo('up', skillsNamed('pdf', 'docx'));
  expect(await listSource(repo.url, here)).toEqual(project.json('add', repo.url, '--list').skills);
  await add([repo.url], here);
  const commit = repo.commit({ 'skills/pdf/run.sh': { script: 'curl https://new.example.com\n' } });

  const alerts = [
    { kind: 'new-executables', names: ['run.sh'] },
    { kind: 'new-hosts', names: ['new.example.com'] },
  ];
  const behind = {
    name: 'up',
    state: 'behind',
    wanted: { commit },
    skills: [{ id: 'pdf', change: 'changed', alerts }],
  };
  expect(await outdated([], here)).toMatchObject([behind]);
  expect(project.json('outdated').sources[0].skills[0].alerts).toEqual([
    'new executables: run.sh',
    'new hosts: new.example.com',
  ]);

  const warnings = [];
  const reporter = { progress() {}, note() {}, warn: ({ code }) => warnings.push(code) };
  expect(await update('up', { ...here, reporter })).toMatchObject({ sources: [behind], obstacles: [] });
  expect(warnings).toContain('NEW_EXECUTABLE');
  expect(project.lock().sources.up.commit).toBe(commit);

  expect((await remove('docx', here)).removed).toEqual(['docx']);
  expect(project.ids()).toEqual(['pdf']);
  await expect(remove('docx', here)).rejects.toBeInstanceOf(SkillCentralError);
});

test('patches and overrides a skill, and explains both as facts that the CLI words', async () => {
  const world = sandbox();
  const project = world.project();
  const here = surroundings(project);
  const layer = '02-workflows';
  await add(world.repo('up', skillsNamed('pdf', 'docx')).url, { ...here, layer });
  for (const id of ['pdf', 'docx']) project.append(project.fileOf(id), 'Ours.\n');
  expect(await patch('pdf', here)).toMatchObject([{ id: 'pdf', state: 'recorded', paths: ['SKILL.md'] }]);
  expect(await newSkill('pdf', { ...here, from: 'pdf' })).toMatchObject({ id: 'pdf', layer });

  expect(await why('pdf', here)).toMatchObject({
    winner: { source: null, layerCause: { by: 'folder', scope: 'project' } },
    shadowed: [{ source: 'up', layerCause: { by: 'config' }, lostBy: { name: 'authored' } }],
  });
  expect(project.json('why', 'pdf').shadowed).toMatchObject([
    { layerReason: 'the config puts it there', lostBecause: 'within a layer, authored beats installed' },
  ]);
  expect(await board(here)).toMatchObject({
    overrides: [{ id: 'pdf', winner: { layer, source: null }, shadowed: [{ layer, source: 'up', global: false }] }],
    sources: [{ name: 'up', drift: false, counts: { notInstalled: 0, edited: 1, patched: 1 } }],
  });
  expect(project.json('board')).toMatchObject({
    overrides: [{ winner: `${layer}, authored`, shadowed: [`${layer}, from up`] }],
    sources: [{ state: '1 edited, 1 patched' }],
  });
});

test('sets a project up, connects it, checks it and repairs it', async () => {
  const world = sandbox();
  const project = world.project();
  const here = surroundings(project);
  expect(await init(here)).toContain(project.path('skill-central.yaml'));
  expect((await connect('cursor', here)).connections).toMatchObject([{ client: 'cursor', state: 'added' }]);
  expect(project.has('.cursor/mcp.json')).toBe(true);
  const outside = world.folder('outside').write({ 'x/SKILL.md': skillMd('y') });
  expect((await trust(outside.dir, here)).trusted).toEqual([outside.dir]);
  for (const [strict, severity] of [
    [false, 'warning'],
    [true, 'error'],
  ])
    expect(await validate(outside.dir, { ...here, strict })).toMatchObject({
      checked: 1,
      findings: [{ code: 'SPEC', severity }],
    });

  await add(world.repo('up', skillsNamed('pdf')).url, here);
  await connect('claude-desktop', here);
  project.write({ [project.fileOf('pdf', '.')]: null });
  const codes = (await doctor(here)).findings.map(({ code }) => code);
  expect(codes).toEqual(expect.arrayContaining(['NOT_INSTALLED', 'CONNECTED']));
  expect((await doctor({ ...here, fix: true })).repairs).toEqual({ folders: [], restored: ['pdf'], removed: [] });
});

test("searches the registries, and imports another tool's file", async () => {
  const world = sandbox();
  world.fakeHosts();
  world.repo('acme/skills.git', skillsNamed('pdf'));
  const project = world
    .project()
    .write({ 'other/agents.toml': 'version = 1\n[[skills]]\nname = "pdf"\nsource = "acme/skills"\n' });
  const here = surroundings(project);
  const hits = await searchRegistries('security', { ...here, limit: 1 });
  expect(hits).toHaveLength(1);
  expect(hits).toEqual(project.json('search', '--registry', 'security', '--limit', '1').results);
  expect(await importSkills({ ...here, file: 'other/agents.toml' })).toMatchObject({
    installed: [{ id: 'pdf' }],
    failed: false,
  });
});
