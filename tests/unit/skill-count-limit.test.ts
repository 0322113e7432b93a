import { expect, test } from 'vitest';
import { walkForSkills } from '../../src/skill/discovery/walk.ts';
import { listedTree } from '../../src/skill/trees/file-tree.ts';
import { skillsNamed } from '../support/sandbox.ts';

test('more than 50,000 skills are refused before one is read', () => {
  const paths = Object.keys(skillsNamed(...Array.from({ length: 50_001 }, (_, n) => `s${n}`)));
  const tree = listedTree(
    paths.map((path) => ({ path, kind: 'file' })),
    () => expect.unreachable(),
  );
  expect(() => walkForSkills(tree, '', { label: 'up', skip: () => false })).toThrow('50,000 skills');
});
