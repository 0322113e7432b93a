import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { add, createMcpServer, install, openCatalog, SkillCentralError } from '../../dist/lib/index.js';
import { promptYaml, sandbox, skillsNamed } from '../support/sandbox.ts';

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
