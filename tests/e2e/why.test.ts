import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { layer } from '../support/projects.ts';
import { promptYaml, sandbox, skillsNamed } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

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

describe('what `why` prints', () => {
  test('the copy that wins, and why the other does not', () => {
    const { project } = withAcme();
    project.ok('new', '--from', 'code-review');
    expect(transcript(project, 'why', 'code-review')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      code-review in 02-workflows wins
        files   .skills/02-workflows/code-review
        layer   priority 20; it lies in that layer's folder, set by the project's config
        source  authored
      code-review in 02-workflows is shadowed: its layer was only inferred, and the project authors this id
        files   .skills/.cache/02-workflows/code-review
        layer   priority 20; inferred from \`code-review\`, \`review\`, \`code\`, and fixed in the lock
        source  acme-skills, https://github.com/acme/skills.git
        commit  v1.0.0 ([ SHA ]), as code-review at skills/code-review
      ----- stderr -----
      "
    `);
  });
});
