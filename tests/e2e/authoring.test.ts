import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

test('init makes a healthy project, and keeps what exists', () => {
  const project = sandbox().project();
  project.ok('init');
  expect(project.ids()).toEqual([
    'architectural-mindset',
    'commit-conventions',
    'container-infra',
    'debugging-expert',
    'writing-a-skill',
  ]);
  expect([project.findings(), project.run('doctor', '--strict').status]).toEqual([[], 0]);
  project.ok('validate', '--strict', '.skills', '.skills/04-tech-stack/_template.yaml');
  project.append('.skills/02-workflows/debugging-expert.yaml', '  Mine\n');
  const before = project.snapshot();
  project.ok('init');
  expect(project.snapshot()).toEqual(before);
});

describe('new', () => {
  test.each(['skill', 'prompt', 'tool'])('starts a valid %s in the layer of its tag', (kind) => {
    const project = sandbox().project();
    const description = 'Says: "hi" #1\nid: other';
    project.ok('new', 'my-thing', '--type', kind, '--tag', 'docker', '--description', description);
    expect(project.skills()).toEqual({
      'my-thing': expect.objectContaining({ layer: '03-domains', description, tags: ['docker'] }),
    });
    expect(project.json('validate', '--strict', '.skills').findings).toEqual([]);
    project.fails('EXISTS', 'new', 'my-thing');
  });

  test('--from overrides an installed skill, or copies it under another id', () => {
    const world = sandbox();
    const project = world.project();
    project.ok(
      'add',
      world.repo('up', { ...skillsNamed('a'), 'skills/a/ref.md': '', 'b.yaml': promptYaml('b') }).url,
      '--layer',
      '03-domains',
    );
    for (const args of [
      ['--from', 'a'],
      ['a2', '--from', 'a'],
      ['b2', '--from', 'b'],
    ])
      project.ok('new', ...args);
    expect(project.skills()).toMatchObject({
      a: { source: null },
      a2: { source: null },
      b: { source: 'up' },
      b2: { source: null },
    });
    expect(project.json('show', 'a').resources).toEqual(['skill://a/ref.md']);
  });
});

test('validate fails on a broken file, folder or archive, and --strict on a breach of the spec', () => {
  const project = sandbox()
    .project()
    .write({
      'bad.json': '{"id": "x"}',
      'odd/SKILL.md': skillMd('other'),
      'empty/x.txt': '',
      'none.zip': zipSync({ x: Buffer.alloc(1) }),
    });
  const statuses = [['bad.json'], ['none.zip'], ['empty'], ['missing'], ['odd/SKILL.md'], ['odd', '--strict']].map(
    (args) => project.run('validate', ...args).status,
  );
  expect(statuses).toEqual([1, 1, 1, 1, 0, 1]);
});

describe('doctor', () => {
  test('gives each finding a code, a place and a fix, with no git', () => {
    const world = sandbox();
    const project = world.project();
    project.ok('add', world.repo('up', skillsNamed('a')).url);
    project.append('skill-central.yaml', '  more: { git: ../more }\n');
    project.write({
      '.skills/.cache/02-workflows/a': null,
      '.skills/03-domains': null,
      '.skills/01-global/misfiled.yaml': promptYaml(
        'misfiled',
        '{{a}} {{b}}',
        'tags: [python]\narguments: [{ name: a }]\ntgas: []\n',
      ),
      '.skills/01-global/tool.yaml':
        'id: tool\nname: x\ndescription: x\ntype: tool\ninputSchema: { properties: { a: { type: strng } } }\n',
      '.skills/01-global/linking/SKILL.md': skillMd(
        'linking',
        '`[code](no.md)` [web](https://x.example/a.md)\n[gone](ref/gone.md)\n',
      ),
    });
    const calls = world.spyOnGit(project);
    const { status, stdout } = project.run('doctor', '--json');
    const { findings } = JSON.parse(stdout);
    expect(
      findings.map(({ severity, code, file, line = '' }) => `${severity} ${code} ${file}:${line}`),
    ).toMatchInlineSnapshot(`
      [
        "error BAD_SKILL .skills/01-global/tool.yaml:5",
        "error LOCK_DRIFT skill-central.lock:",
        "error NOT_INSTALLED .skills/.cache:",
        "warning MISSING_LAYER .skills/03-domains:",
        "warning BROKEN_LINK .skills/01-global/linking/SKILL.md:6",
        "warning UNKNOWN_KEY .skills/01-global/misfiled.yaml:8",
        "warning UNFILLED_PLACEHOLDER .skills/01-global/misfiled.yaml:5",
        "warning TAGS_ELSEWHERE .skills/01-global/misfiled.yaml:",
      ]
    `);
    expect([status, findings.every(({ hint }) => hint), calls()]).toEqual([1, true, []]);
  });

  test('--fix restores from the cache, and touches neither authored files nor edits', () => {
    const world = sandbox();
    const project = world.project();
    project.ok('add', world.repo('up', skillsNamed('a', 'b')).url);
    project.append(project.fileOf('b'), 'Mine');
    project.write({ '.skills/01-global/broken.yaml': '[' });
    const before = project.snapshot();
    project.write({ '.skills/.cache/02-workflows/a': null, '.skills/03-domains': null, '../up': null });
    expect(project.codes('--fix')).toEqual(['BAD_SKILL', 'EDITED']);
    expect(project.snapshot()).toEqual(before);
  });

  test('reports a broken config as a finding', () => {
    const project = sandbox()
      .project()
      .write({ 'skill-central.yaml': 'layers:\n  - { name: a, path: b, priority: high }\n' });
    expect(project.findings()).toMatchObject([{ severity: 'error', code: 'BAD_CONFIG', line: 2 }]);
  });
});
