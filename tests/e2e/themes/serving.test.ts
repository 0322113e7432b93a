import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { openCatalog } from '../../../dist/lib/index.js';
import { connect, eventually } from '../../support/mcp.ts';
import { sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

const INSTALLED = '.skills/.cache/01-global';

function installed(files) {
  const world = sandbox();
  const project = world.project();
  project.ok('add', world.repo('up', files).url, '--layer', '01-global');
  return { world, project };
}

describe.skipIf(process.platform === 'win32')('one skill that cannot be read', () => {
  const parts = ['', '/SKILL.md', '/scripts', '/scripts/run.sh'];
  test.each([`${INSTALLED}/bad`, '.skills/01-global/bad'].flatMap((skill) => parts.map((part) => [skill, part])))(
    '%s%s is reported, and the rest work',
    async (skill, part) => {
      const filesAt = (folder) => ({
        [`${folder}/SKILL.md`]: skillMd('bad', 'zebra'),
        [`${folder}/scripts/run.sh`]: 'x',
      });
      const isInstalled = skill.startsWith(INSTALLED);
      const { project } = installed({ ...skillsNamed('good'), ...(isInstalled && filesAt('skills/bad')) });
      if (!isInstalled) project.write(filesAt(skill));
      project.chmod(skill + part, 0);
      await setTimeout(60);

      for (const args of [['list'], ['search', 'good'], ['show', 'good']])
        expect(project.ok(...args)).toContain('good');
      project.ok('board');
      if (isInstalled || !part.includes('scripts')) expect(project.ok('list')).toMatch(/warning: .*bad.*EACCES/);
      expect(project.findings()).toContainEqual(
        expect.objectContaining({ code: 'SYSTEM', message: expect.stringContaining(skill) }),
      );
      const client = await connect(project, { sdk: 2 });
      for (const list of ['listTools', 'listPrompts', 'listResources'])
        expect(JSON.stringify(await client[list]())).toContain('good');
      expect((await client.call('search_skills', { query: 'good' })).text).toContain('good');
      expect(await client.prompt('good')).toContain('Text of good');

      project.chmod(skill + part, part.includes('.') ? 0o644 : 0o755);
      await eventually(async () => expect(await client.prompt('bad')).toContain('run.sh'));
      expect(project.json('search', 'zebra').results).toMatchObject([{ id: 'bad', edited: false }]);
      expect(project.codes()).toEqual([]);
    },
  );

  test('is not remembered, though its stamp stays', async () => {
    const project = sandbox()
      .project()
      .write({
        '.skills/a/SKILL.md': skillMd('a', 'zebra'),
        'refuse.cjs': `const fs = require('fs'), open = fs.openSync;
          fs.openSync = (file, ...rest) => {
            if (!String(file).endsWith('SKILL.md')) return open(file, ...rest);
            throw Object.assign(new Error('EIO'), { code: 'EIO', syscall: 'open', path: file });
          };`,
      });
    await setTimeout(60);
    const whileRefused = (...args) => {
      project.env.NODE_OPTIONS = '--require ./refuse.cjs';
      const result = project.json(...args);
      delete project.env.NODE_OPTIONS;
      return result;
    };
    expect([whileRefused('list').skills, project.ids()]).toEqual([[], ['a']]);
    expect(whileRefused('search', 'zebra').results).toEqual([]);
    expect(project.json('search', 'zebra').results).toHaveLength(1);
  });
});

test('an edited script is marked in a list of 201 skills, by a running server too', async () => {
  const ids = Array.from({ length: 201 }, (_, n) => `s${n}`);
  const { project } = installed({ ...skillsNamed(...ids), 'skills/s1/run.sh': 'one', 'skills/s2/run.sh': 'one' });
  project.write({ [`${INSTALLED}/s1/run.sh`]: 'two' });
  await setTimeout(60);
  const client = await connect(project, { args: ['--tools', 'all'] });
  const marked = async () => {
    const lists = [
      (await client.listPrompts()).prompts,
      (await client.listTools()).tools,
      (await client.listResources()).resources,
    ];
    return lists.map((list) => list.flatMap(({ name, description }) => (description.endsWith('(edited)') ? name : [])));
  };
  expect(await marked()).toEqual(Array(3).fill(['s1']));
  project.write({ [`${INSTALLED}/s2/run.sh`]: 'two' });
  await eventually(async () => expect(await marked()).toEqual(Array(3).fill(['s1', 's2'])));
});

test('a read between the two renames that replace a skill waits for the second', async () => {
  const { project } = installed(skillsNamed('a'));
  const [folder, away] = [project.path(`${INSTALLED}/a`), project.path('away')];
  const inTheGap = async (read) => {
    fs.renameSync(folder, away);
    const [result] = await Promise.all([read(), setTimeout(60).then(() => fs.renameSync(away, folder))]);
    return result;
  };
  const catalog = await openCatalog({ cwd: project.dir, home: project.env.HOME, env: project.env });
  expect((await inTheGap(() => catalog.get('a'))).text).toBe('Text of a.\n');
  expect((await inTheGap(() => catalog.readResource('skill://a/SKILL.md'))).text).toBe(skillMd('a'));

  fs.renameSync(folder, away);
  const client = await connect(project);
  fs.renameSync(away, folder);
  expect(await inTheGap(() => client.prompt('a'))).toBe('Text of a.\n');
});

test.each([
  ['that upstream ships too', '.env', { 'skills/a/.env': 'EXAMPLE' }],
  ['in a folder that upstream ships', '.config/key', { 'skills/a/.config/example': 'EXAMPLE' }],
  ['where upstream ships a folder', '.env', { 'skills/a/.env/example': 'EXAMPLE' }],
])('a private file %s is never served or copied', async (_, file, shipped) => {
  const { project } = installed({ 'skills/a/SKILL.md': skillMd('A a'), 'skills/a/.prettierrc': '{}', ...shipped });
  project.write({ [`${INSTALLED}/a/${file}`]: null }).write({ [`${INSTALLED}/a/${file}`]: 'SECRET' });
  const uri = `skill://a/${file}`;
  const { resources } = project.json('show', 'a');
  expect([resources.includes('skill://a/.prettierrc'), resources.includes(uri)]).toEqual([true, false]);

  const client = await connect(project, { sdk: 2 });
  await expect(client.readResource({ uri })).rejects.toThrow('not found');
  expect((await client.call('fetch_resource', { resource_uri: uri })).isError).toBe(true);
  project.append('skill-central.yaml', 'targets: [.agents/skills]\n');
  project.ok('new', 'copy', '--from', 'a');
  for (const folder of ['.skills/01-global/copy', '.agents/skills/a']) {
    expect(project.snapshot(folder)).toHaveProperty(['.prettierrc']);
    expect(JSON.stringify(project.snapshot(folder))).not.toContain('SECRET');
  }
  project.write({ '.skills/.cache/.receipt.json': null });
  await expect(client.readResource({ uri })).rejects.toThrow('not found');
});
