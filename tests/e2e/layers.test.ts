import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const layer = (name, priority, more = '') =>
  `  - { name: ${name}, path: .skills/${name}, priority: ${priority}${more} }\n`;

describe('who wins an id', () => {
  test('a layer of priority 100 overrides one of the starter skills', () => {
    const project = sandbox().project();
    project.ok('init');
    project.append('skill-central.yaml', layer('team', 100));
    project.write({ '.skills/team/x.yaml': promptYaml('architectural-mindset', 'Ours') });
    expect(project.json('show', 'architectural-mindset')).toMatchObject({ layer: 'team', text: 'Ours' });
    expect(project.json('why', 'architectural-mindset').shadowed).toMatchObject([
      { layer: '01-global', lostBecause: expect.stringContaining('priority') },
    ]);
    expect(project.findings()).toMatchObject([{ severity: 'info', code: 'OVERRIDE' }]);
  });

  test('an inferred layer never outranks what the project authors; a configured one does, and doctor says so', () => {
    const world = sandbox();
    const project = world.project().write({ '.skills/01-global/react.yaml': promptYaml('react') });
    project.ok('add', world.repo('up', skillsNamed('react')).url);
    expect(project.json('why', 'react')).toMatchObject({
      winner: { source: null },
      shadowed: [{ layer: '04-tech-stack', layerReason: expect.stringContaining('`react`') }],
    });
    project.ok('add', '../up', '--layer', '04-tech-stack');
    expect([project.skills().react.source, project.codes()]).toEqual(['up', ['SHADOWED']]);
  });

  test("the user's layers come first, merge by name, and lose a tie", () => {
    const world = sandbox();
    world.home.write({
      '.skill-central/config.yaml':
        'layers:\n  - { name: mine, path: ~/mine, priority: 5 }\n  - { name: team, path: ~/elsewhere, priority: 90 }\n',
      'mine/a.yaml': promptYaml('a'),
      'mine/b.yaml': promptYaml('b'),
      'elsewhere/c.yaml': promptYaml('c'),
    });
    const project = world
      .project()
      .write({ 'skill-central.yaml': `layers:\n${layer('team', 5)}`, '.skills/team/a.yaml': promptYaml('a') });
    expect(Object.values(project.skills()).map(({ id, layer: name }) => `${id} ${name}`)).toEqual(['a team', 'b mine']);
    expect(project.codes()).toEqual(['EQUAL_PRIORITY', 'TIE']);
  });
});

describe('inference', () => {
  test("own tags, a layer's own tags, derived tags, and the fallback", () => {
    const world = sandbox();
    const repo = world.repo('up', {
      'a.yaml': promptYaml('tagged', '', 'tags: [debug, Docker]\n'),
      'b.yaml': promptYaml('ours', '', 'tags: acme, python\n'),
      ...skillsNamed('django-models', 'zzz'),
      'plugins/p/skills/listed/SKILL.md': skillMd('listed'),
      '.claude-plugin/marketplace.json': JSON.stringify({
        plugins: [{ name: 'p', source: './plugins/p', category: 'security' }],
      }),
    });
    const project = world.project();
    project.ok('init');
    project.append('skill-central.yaml', layer('team', 60, ', tags: [acme]') + layer('never', 70));
    const layers = Object.fromEntries(project.json('add', repo.url).installed.map(({ id, layer: name }) => [id, name]));
    expect(layers).toEqual({
      tagged: '03-domains',
      ours: 'team',
      'django-models': '04-tech-stack',
      listed: '03-domains',
      zzz: '02-workflows',
    });
    expect(project.skills()['django-models'].tags).toEqual([]);
  });
});

describe('a layer folder', () => {
  test('ignores _ and . names, follows a symlinked skill once, and reports what is broken', () => {
    const world = sandbox();
    world.folder('outside').write({ 'linked/SKILL.md': skillMd('linked') });
    const project = world.project().write({
      '.skills/deep/er/a.yml': promptYaml('a'),
      '.skills/_draft.yaml': 'broken',
      '.skills/.hidden/b.yaml': promptYaml('b'),
      '.skills/one': { link: '../../outside/linked' },
      '.skills/two': { link: '../../outside/linked' },
      '.skills/loop': { link: '.' },
      '.skills/twin.zip': zipSync({ 'SKILL.md': Buffer.from(skillMd('twin')) }),
      '.skills/twin/SKILL.md': skillMd('twin'),
      '.skills/twin/data.json': '[]',
      '.skills/bad.yaml': 'id: bad\nname: x\ndescription: x\ntype: promt\n',
    });
    project.ok('trust', '../outside');
    expect(project.ids()).toEqual(['a', 'linked', 'twin']);
    expect(project.skills().twin.location).toBe(project.path('.skills/twin'));
    expect(project.findings().filter(({ severity }) => severity === 'error')).toMatchObject([
      { code: 'BAD_SKILL', file: '.skills/bad.yaml', line: 4 },
      { code: 'DUPLICATE_ID' },
    ]);
  });

  test('the project root is found from below, but not past the top of a git repository', () => {
    const world = sandbox();
    world.project().write({ '.skills/a.yaml': promptYaml('a'), 'nested/.git/HEAD': '' });
    expect([world.project('project/src/deep').ids(), world.project('project/nested/src').ids()]).toEqual([['a'], []]);
    expect(world.project('elsewhere').json('--project', '../project', 'list').skills).toHaveLength(1);
  });
});

describe('the index', () => {
  test('never serves an edit that kept both size and mtime', async () => {
    const project = sandbox()
      .project()
      .write({ '.skills/a/SKILL.md': skillMd('a', 'zebra') });
    const file = project.path('.skills/a/SKILL.md');
    fs.utimesSync(file, 1e9, 1e9);
    await setTimeout(60);
    expect(project.json('search', 'zebra').results).toHaveLength(1);
    project.replace(file, /About a([^]*)zebra/, 'About b$1tiger');
    fs.utimesSync(file, 1e9, 1e9);
    await setTimeout(60);
    expect(project.skills().a.description).toBe('About b');
    expect([project.json('search', 'zebra').results.length, project.json('search', 'tiger').results.length]).toEqual([
      0, 1,
    ]);
  });

  test('hides no hand edit in skills that it has seen unedited', async () => {
    const world = sandbox();
    const ids = Array.from({ length: 8 }, (_, n) => `s${n}`);
    const scripts = Object.fromEntries(ids.map((id) => [`skills/${id}/scripts/run.sh`, 'one']));
    const project = world.project();
    project.ok('add', world.repo('up', { ...skillsNamed(...ids), ...scripts }).url, '--layer', '01-global');
    const at = (file) => `.skills/.cache/01-global/${file}`;
    const edited = async () => {
      await setTimeout(60);
      return project.json('list').skills.flatMap((skill) => (skill.edited ? skill.id : []));
    };
    fs.mkdirSync(project.path(at('s5/empty')));
    fs.utimesSync(project.path(at('s2/scripts/run.sh')), 1e9, 1e9);
    expect(await edited()).toEqual([]);

    project.write({
      [at('s0/notes.md')]: 'added',
      [at('s1/scripts/new.sh')]: 'added',
      [at('s2/scripts/run.sh')]: 'two',
      [at('s3/scripts/run.sh')]: null,
      [at('s4/SKILL.md')]: skillMd('s4', 'Mine\n'),
      [at('s5/empty/notes.md')]: 'added',
      [at('s6/.env')]: 'private',
    });
    fs.utimesSync(project.path(at('s2/scripts/run.sh')), 1e9, 1e9);
    expect(project.json('show', 's1').edited).toBe(true);
    expect(await edited()).toEqual(['s0', 's1', 's2', 's3', 's4', 's5']);
    expect(project.json('search', 's2').results[0]).toMatchObject({ id: 's2', edited: true });
    expect(project.json('board').sources[0].state).toBe('6 edited');
    project.ok('install', '--force');
    expect(await edited()).toEqual([]);
  });

  test('gives the same of an installed skill as a first reading', async () => {
    const world = sandbox();
    const tool = 'id: t\nname: A tool\ndescription: D\ntype: tool\ntags: [x]\nversion: 1.10\ninputSchema: {}\n';
    const files = { ...skillsNamed('a'), 'other/b/skill.md': skillMd('B b', '', 'tags: y\n'), 't.yaml': tool };
    const project = world.project();
    project.ok('add', world.repo('up', files).url, '--rename', 'a=z', '--tag', 'team');
    const view = () => [
      project.json('list'),
      project.json('board'),
      project.json('why', 'z'),
      project.json('why', 'b'),
    ];
    await setTimeout(60);
    const first = view();
    expect(first[0].skills.map(({ name, tags }) => `${name} ${tags}`)).toEqual([
      'B b y,team',
      'A tool x,team',
      'a team',
    ]);
    project.append('skill-central.lock', '\n');
    await setTimeout(60);
    expect([view(), view()]).toEqual([first, first]);
  });

  test('judges edits by the receipt of today', async () => {
    const world = sandbox();
    const project = world.project();
    project.ok('add', world.repo('up', { ...skillsNamed('a'), 'skills/a/ref.md': 'one\n' }).url);
    const records = ['skill-central.lock', '.skills/.cache/.receipt.json'].map((file) => [file, project.read(file)]);
    project.append(project.fileOf('a', 'ref.md'), 'two\n');
    project.ok('patch', 'a');
    await setTimeout(60);
    expect(project.skills().a.edited).toBe(false);
    project.write(Object.fromEntries(records));
    expect(project.skills().a.edited).toBe(true);
  });

  test('is rebuilt when damaged, and is not needed', () => {
    const world = sandbox();
    const project = world.project();
    project.ok('init');
    const expected = project.json('search', 'docker');
    for (const file of fs.readdirSync(world.home.path('cache/index-v1')))
      fs.truncateSync(world.home.path(`cache/index-v1/${file}`), 90);
    expect(project.json('search', 'docker')).toEqual(expected);
    world.home.write({ cache: null }).write({ cache: 'not a folder' });
    expect(project.json('search', 'docker')).toEqual(expected);
  });
});
