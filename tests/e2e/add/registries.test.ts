import { expect, test } from 'vitest';
import { CHECKOUT, sandbox, skillsNamed } from '../../support/sandbox.ts';

test('the built-in registry is valid, searchable, and its names become URLs in the config', () => {
  const world = sandbox();
  world.fakeHosts();
  world.repo('obra/superpowers.git', skillsNamed('a'), 'v4.0.0');
  const project = world.project();
  expect(project.json('validate', '--strict', `${CHECKOUT}/registry`)).toMatchObject({ checked: 29, findings: [] });
  expect(project.json('search', '--registry', 'terraform').results[0].id).toBe('hashicorp');
  expect(project.fails('NOT_FOUND', 'add', 'superpower')).toContain('`superpowers`');
  project.ok('add', 'superpowers@^4');
  expect(project.config().sources).toEqual({
    superpowers: { git: 'https://github.com/obra/superpowers.git', version: '^4' },
  });
});

test("a team's registry and a marketplace give names, and may not disagree", () => {
  const world = sandbox();
  world.fakeHosts();
  world.repo('acme/tools.git', { ...skillsNamed('deploy'), 'other/x/SKILL.md': 'not picked' });
  world.repo('index', {
    'index.yaml':
      'sources:\n  tools: { git: "https://github.com/acme/tools.git", path: skills, description: Ship it }\n  superpowers: { git: . }\n',
  });
  const plugins = [
    { name: 'docs', source: './', skills: ['./skills/pdf'] },
    { name: 'shell', source: { source: 'command', command: 'touch pwned' } },
    { name: 'tools', source: { source: 'git-subdir', url: 'acme/tools', path: 'skills' } },
  ];
  world.repo('market', {
    ...skillsNamed('pdf', 'unlisted'),
    '.claude-plugin/marketplace.json': JSON.stringify({ plugins }),
  });
  const project = world.project().write({ 'skill-central.yaml': 'registries: [../index, ../market]\n' });
  expect(project.json('search', '--registry', 'ship').results[0]).toMatchObject({ id: 'tools', registry: '../index' });
  project.ok('add', 'tools', 'docs');
  expect(project.skills()).toEqual({
    deploy: expect.objectContaining({ source: 'tools' }),
    pdf: expect.objectContaining({ source: 'docs' }),
  });
  project.fails('BAD_SOURCE', 'add', 'shell');
  expect(project.fails('AMBIGUOUS', 'add', 'superpowers')).toContain('built-in');
  project.write({ 'index.yaml': 'sources:\n  x:\n    url: y\n' });
  expect(project.json('validate', 'index.yaml').findings).toMatchObject([{ code: 'BAD_REGISTRY', line: 2 }]);
});
