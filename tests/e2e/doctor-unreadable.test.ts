import { expect, test } from 'vitest';
import { sandbox, skillsNamed } from '../support/sandbox.ts';

test.skipIf(process.platform === 'win32').each([
  ['its own folder', '.'],
  ["its layer's folder", '..'],
])('doctor reports a skill when %s cannot be read, and goes on to the next', (_, folder) => {
  const world = sandbox();
  const project = world.project();
  const { url } = world.repo('up', skillsNamed('bad'));
  project.ok('add', url, '--layer', '01-global');
  project.ok('add', world.repo('vendor', skillsNamed('edited')).url, '--layer', '02-workflows');
  project.append(project.fileOf('edited'), 'Ours.\n');
  const unreadable = project.fileOf('bad', folder);
  project.chmod(unreadable, 0);
  const findings = project.findings();
  project.chmod(unreadable, 0o755);
  const messages = findings.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  expect(messages).toContainEqual(expect.stringMatching(/01-global\/bad/));
  expect(messages).toContainEqual(expect.stringContaining('`edited` was edited by hand'));
});
