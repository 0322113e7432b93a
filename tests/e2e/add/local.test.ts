import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd } from '../../support/sandbox.ts';

describe('local things are copied into a layer', () => {
  test('a file, an archive and a folder, without their dot files', () => {
    const world = sandbox();
    const outside = world.folder('outside').write({
      'x.yaml': promptYaml('compose-up', 'Up', 'tags: [docker]\n'),
      'y.zip': zipSync({ 'SKILL.md': Buffer.from(skillMd('packed')) }),
      'more/rust-style/SKILL.md': skillMd('rust-style'),
      'more/rust-style/.env': 'SECRET=1',
    });
    const project = world.project();
    project.ok('add', '../outside/x.yaml', '../outside/y.zip', '../outside/more');
    expect(Object.keys(project.snapshot('.skills')).filter((file) => /\w\.\w/.test(file))).toEqual([
      '02-workflows/packed.zip',
      '03-domains/compose-up.yaml',
      '04-tech-stack/rust-style/SKILL.md',
    ]);
    expect(project.has('.skills/04-tech-stack/rust-style/.env')).toBe(false);
    project.ok('add', '../outside/x.yaml');
    outside.write({ 'x.yaml': promptYaml('compose-up', 'Other') });
    project.fails('EXISTS', 'add', '../outside/x.yaml');
    outside.write({ 'bad.yaml': 'id: bad\n' });
    expect(project.fails('BAD_SKILL', 'add', '../outside/bad.yaml')).toContain('bad.yaml:1');
  });
});

test('two local skills of one name do not overwrite each other, and litter is not copied', () => {
  const project = sandbox()
    .project()
    .write({ 'm/y/SKILL.md': skillMd('y'), 'm/y/node_modules/x.js': '', 'n/y/SKILL.md': skillMd('y', 'Other') });
  project.fails('ID_CLASH', 'add', './m/y', './n/y');
  project.ok('add', './m/y');
  project.ok('add', './m/y');
  expect(Object.keys(project.snapshot('.skills/02-workflows/y'))).toEqual(['SKILL.md']);
});
