import { expect, test } from 'vitest';
import { lined } from '../../support/projects.ts';
import { sandbox, skillsNamed } from '../../support/sandbox.ts';

test('two teammates add, merge, patch, update and remove, and end with the same bytes', () => {
  const world = sandbox();
  const [shared, extra] = [world.repo('shared', lined(), 'v1.0.0'), world.repo('extra', skillsNamed('b'))];
  const first = world.project('first', 'first-home');
  first.ok('init');
  first.commit();
  world.folder('.').git('clone', '-q', 'first', 'second');
  const second = world.project('second', 'second-home');
  second.git('checkout', '-q', '-b', 'topic');

  first.ok('add', `${shared.url}@^1`);
  first.commit();
  second.ok('add', extra.url);
  second.commit();
  expect(() => first.git('pull', '--no-rebase', '../second', 'topic')).toThrow();
  first.write({ 'skill-central.yaml': first.read('skill-central.yaml').replace(/^[<=>]{7}.*\n/gm, '') });
  first.ok('install');
  first.replace(first.fileOf('a'), 'two', 'TWO');
  first.ok('patch', 'a');
  first.commit();

  second.git('pull', '-q', '../first', 'main');
  second.ok('install', '--frozen');
  shared.commit(lined('five', 'FIVE'), 'v1.1.0');
  second.ok('update');
  second.ok('remove', 'extra');
  second.commit();

  first.git('pull', '-q', '../second', 'topic');
  first.ok('install', '--frozen');
  expect(first.snapshot()).toEqual(second.snapshot());
  expect(first.read(first.fileOf('a'))).toMatch(/TWO[^]*FIVE/);
  expect([first.codes(), first.git('status', '--porcelain')]).toEqual([[], '']);
});
