import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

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
