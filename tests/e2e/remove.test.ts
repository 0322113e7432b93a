import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { added } from '../support/projects.ts';
import { skillsNamed } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('config and lock', () => {
  test('remove is the reverse of add', () => {
    const { project } = added(skillsNamed('a', 'b', 'constructor'));
    project.ok('remove', 'constructor');
    expect(project.config().sources.up.exclude).toEqual(['constructor']);
    project.ok('add', '../up', '--skill', 'constructor');
    expect(project.config().sources.up).toEqual({ git: '../up', version: '^1' });
    expect(project.fails('NOT_FOUND', 'remove', 'upp')).toContain('`up`');
    project.ok('remove', 'a', 'b', 'constructor');
    expect([project.lock().sources, project.config().sources]).toEqual([{}, {}]);
  });
});

describe('what `remove` prints', () => {
  test('a skill, and then its source', () => {
    const { project } = withAcme();
    expect(transcript(project, 'remove', 'react-forms')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
        - react-forms
      Removed 1 skill
      ----- stderr -----
      "
    `);
    expect(transcript(project, 'remove', 'acme-skills')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
        - code-review  - docker-images
      Removed 2 skills
      ----- stderr -----
      "
    `);
  });
});
