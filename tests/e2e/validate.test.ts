import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const summary = ({ findings }) => findings.map(({ severity, code, file }) => `${severity} ${code} ${file}`);

test('validate fails on a broken file, folder or archive, and --strict on a breach of the spec', () => {
  const project = sandbox()
    .project()
    .write({
      'bad.json': '{"id": "x"}',
      'odd/SKILL.md': skillMd('other'),
      'empty/x.txt': '',
      'none.zip': zipSync({ x: Buffer.alloc(1) }),
    });
  const statuses = [['bad.json'], ['none.zip'], ['empty'], ['missing'], ['odd/SKILL.md'], ['odd', '--strict']].map(
    (args) => project.run('validate', ...args).status,
  );
  expect(statuses).toEqual([1, 1, 1, 1, 0, 1]);
});

describe('a repository is read as add reads it', () => {
  const files = {
    ...skillsNamed('a'),
    'package.json': '{"name": "x"}',
    'index.yaml': 'apiVersion: v1\n',
    'chart/values.yaml': '{{ not yaml',
    'prompts/b.yaml': promptYaml('b'),
    'shared.md': 'Shared',
    'skills/a/shared.md': { link: '../../shared.md' },
    'dist/codex/skills/a/SKILL.md': skillMd('a'),
    '.claude/skills/a/SKILL.md': skillMd('a', 'A stale copy'),
    'mirror/a': { link: '../skills/a' },
    'tests/fixtures/bad/SKILL.md': 'Broken on purpose',
  };

  test('other files, copies and symlinks are no fault, in a checkout or a download', () => {
    const project = sandbox().project().write(files);
    expect(project.json('validate', '--strict', '.')).toEqual({ checked: 2, findings: [] });
    project.commit({ '.gitignore': '.venv\n' });
    project.write({ '.venv/x/SKILL.md': 'Ignored', 'skills/a/.venv/con': '' });
    expect(project.json('validate', '--strict', '.', 'skills', 'skills/a')).toEqual({ checked: 4, findings: [] });
  });

  test('what add would leave out or refuse is an error, committed or not', () => {
    const world = sandbox();
    world.repo('up', files).write({
      'skills/mute/SKILL.md': '---\nname: mute\n---\n',
      'skills/aaa/SKILL.md': skillMd('a', 'Another text'),
      'prompts/c.yaml': 'id: c\ntype: prompt\n',
      'skills/a/x:y.md': '',
    });
    const { status, stdout } = world.project().run('validate', '../up', '--json');
    expect([status, summary(JSON.parse(stdout)).map((line) => line.replace(world.root, ''))]).toEqual([
      1,
      [
        'error BAD_SKILL /up/prompts/c.yaml',
        'error BAD_SKILL /up/skills/mute/SKILL.md',
        'warning LEFT_OUT /up/skills/aaa/SKILL.md',
        'error UNSAFE_PATH /up/skills/a',
      ],
    ]);
  });

  test('a skill at the root need not be named after its clone', () => {
    const project = sandbox().project();
    project.commit({ 'SKILL.md': skillMd('root'), 'package.json': '{}' });
    expect(project.json('validate', '--strict', '.')).toEqual({ checked: 1, findings: [] });
  });

  test('but in its layers a broken YAML file is an error', () => {
    const world = sandbox();
    const project = world.project();
    project.commit({
      'skill-central.yaml': 'layers: [{ name: team, path: team, priority: 1 }]\n',
      ...Object.fromEntries(['.skills', 'team'].map((layer) => [`${layer}/good.yaml`, promptYaml('good')])),
      ...Object.fromEntries(['.skills', 'team'].map((layer) => [`${layer}/bad.yaml`, '['])),
    });
    expect(summary(project.json('validate', '.skills', 'team'))).toEqual([
      'error BAD_SKILL .skills/bad.yaml',
      'error BAD_SKILL team/bad.yaml',
    ]);
    expect(world.project('other').run('validate', '../project/team').status).toBe(1);
  });
});

test('a misspelt front matter key is a finding, and the keys of clients and authors are not', () => {
  const lines = (keys) => keys.map((key) => `${key}: x\n`).join('');
  const real = ['user-invokable', 'argument-hint', 'when_to_use', 'mode', 'agents', 'tools', 'date', 'description_zh'];
  const project = sandbox()
    .project()
    .write({
      'a/SKILL.md': skillMd('a', '', lines(['disable-model-invokation', 'allowed_tools', 'licence', 'modle'])),
      'b/SKILL.md': skillMd('b', '', lines(real)),
      'c/SKILL.md': skillMd('c').replace('description', 'descripton'),
    });
  const { findings } = project.json('validate', 'a', 'b', 'c');
  expect(findings.map(({ code, file, line, hint }) => `${code} ${file}:${line} ${hint}`)).toEqual([
    'UNKNOWN_KEY a/SKILL.md:4 did you mean `disable-model-invocation`?',
    'UNKNOWN_KEY a/SKILL.md:5 did you mean `allowed-tools`?',
    'UNKNOWN_KEY a/SKILL.md:6 did you mean `license`?',
    'UNKNOWN_KEY a/SKILL.md:7 did you mean `model`?',
    'BAD_SKILL c/SKILL.md:3 correct `descripton`',
  ]);
});
