import { describe, expect, test } from 'vitest';
import { added } from '../support/projects.ts';
import { skillsNamed } from '../support/sandbox.ts';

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
