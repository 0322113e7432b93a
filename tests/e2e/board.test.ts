import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { transcript } from '../support/transcript.ts';

describe('what `board` prints', () => {
  test('layers, overrides and sources', () => {
    const { project } = withAcme();
    project.ok('new', '--from', 'code-review');
    expect(transcript(project, 'board')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      LAYER          PRIO  COST        TOKENS  SKILLS
      04-tech-stack    40  ██████████       7  1: react-forms
      03-domains       30  ████████░░       5  1: docker-images
      02-workflows     20  █████████░       6  1: code-review
      01-global        10  ░░░░░░░░░░       0  none

      OVERRIDE     WINNER                  OVER
      code-review  02-workflows, authored  02-workflows, from acme-skills

      SOURCE       FOLLOWS  PIN               SKILLS  STATE
      acme-skills  ^1       v1.0.0 ([ SHA ])       3  ok
      ----- stderr -----
      "
    `);
  });
});
