import { expect, test } from 'vitest';
import { sandbox, skillsNamed } from '../support/sandbox.ts';

test('cache clean empties the machine cache, and nothing else', () => {
  const world = sandbox();
  const project = world.project();
  project.ok('add', world.repo('up', skillsNamed('a')).url);
  const cache = project.ok('cache', 'dir').trim();
  project.write({ [`${cache}/not-ours`]: '' });
  project.ok('cache', 'clean');
  expect([project.snapshot(cache), project.ids()]).toEqual([{ 'not-ours': '0 ' }, ['a']]);
});
