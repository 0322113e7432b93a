import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillsNamed } from '../support/sandbox.ts';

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
