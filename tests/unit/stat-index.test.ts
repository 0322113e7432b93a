import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { StatIndex } from '../../src/catalog/index/stat-index.ts';

/** Each call of the result opens the same index, as a new process would. */
function indexOpener() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'stat-index-'));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  return () => new StatIndex({ cwd: home, home, env: { SKILL_CENTRAL_CACHE: home } }, 'project');
}

test('a saved value counts only with its own stamp, and an empty stamp never', () => {
  const open = indexOpener();
  const index = open();
  index.set('a', '1', 'kept');
  index.set('fresh', '', 'too new');
  index.save();
  const next = open();
  expect([next.get('a', '1'), next.get('a', '2'), next.get('fresh', '')]).toEqual(['kept', undefined, undefined]);
  expect(next.getStale('a')).toBe('kept');
});

test('pruning drops the rows that nobody asked for, and keeps a value that was changed in place', () => {
  const open = indexOpener();
  const index = open();
  index.set('a', '1', []);
  index.set('gone', '1', []);
  index.prune();
  index.save();
  index.get('a', '1').push('more');
  index.markChanged();
  index.prune();
  index.save();
  expect([open().get('a', '1'), open().get('gone', '1')]).toEqual([['more'], undefined]);
});
