import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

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
