import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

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

describe('what `init` prints', () => {
  test('the files that it wrote, and the next step', () => {
    const project = sandbox().project();
    expect(transcript(project, 'init')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
        + skill-central.yaml
        + .skills/01-global/architectural-mindset.yaml
        + .skills/02-workflows/commit-conventions.yaml
        + .skills/02-workflows/debugging-expert.yaml
        + .skills/02-workflows/writing-a-skill
        + .skills/03-domains/container-infra.yaml
        + .skills/04-tech-stack/_template.yaml
      Initialized [TMP]/project
      Next: \`skill-central add <owner/repo>\` and \`skill-central connect\`
      ----- stderr -----
      "
    `);
  });
});
