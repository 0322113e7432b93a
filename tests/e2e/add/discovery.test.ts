import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

describe('discovery in a repository', () => {
  const found = (files) => {
    const world = sandbox();
    return world
      .project()
      .json('add', world.repo('my-repo', files).url, '--list')
      .skills.map(({ id, path, byNameOnly }) => `${id} ${path}${byNameOnly ? ' (by name)' : ''}`);
  };

  test('leaves out fixtures, templates, nested skills and other YAML', () => {
    const files = {
      ...skillsNamed('a', 'test'),
      'skills/a/inner/SKILL.md': skillMd('inner'),
      'tests/x/SKILL.md': skillMd('x'),
      'template/SKILL.md': skillMd('template'),
      '.hidden/b.yml': promptYaml('b'),
      '_draft.yaml': promptYaml('draft'),
      'ci.yaml': 'id: 1\ntype: job\n',
      'packed.skill': zipSync({ 'top/SKILL.md': Buffer.from(skillMd('packed')), '__MACOSX/x': Buffer.alloc(1) }),
      'skills/no-description/SKILL.md': '---\nname: x\n---\n',
    };
    expect(found(files)).toEqual(['b .hidden/b.yml', 'packed packed.skill', 'a skills/a', 'test skills/test']);
  });

  test('merges copies, qualifies namesakes, and holds some back', () => {
    const other = (description) => `---\nname: access\ndescription: ${description}\n---\n`;
    const files = {
      ...skillsNamed('a'),
      '.claude/skills/a/SKILL.md': skillMd('a', 'A stale copy'),
      '.agents/skills/own/SKILL.md': skillMd('own'),
      'skills/secret/SKILL.md': skillMd('secret', '', 'metadata:\n  internal: true\n'),
      'plugins/discord/skills/access/SKILL.md': other('One'),
      'plugins/slack/skills/access/SKILL.md': other('Two'),
    };
    expect(found(files)).toEqual([
      'own .agents/skills/own (by name)',
      'discord-access plugins/discord/skills/access',
      'slack-access plugins/slack/skills/access',
      'a skills/a',
      'secret skills/secret (by name)',
    ]);
  });

  test('a root skill neither hides nor holds the others', () => {
    const world = sandbox();
    const repo = world.repo('my-repo', {
      'SKILL.md': '---\ndescription: Root\n---\n',
      'notes.md': '',
      ...skillsNamed('a'),
    });
    const project = world.project();
    project.ok('add', repo.url);
    expect(project.lock().sources['my-repo'].skills['my-repo']).toMatchObject({ path: '.', omit: ['skills/a'] });
    const teammate = world.teammate(project);
    teammate.ok('install', '--frozen');
    expect(Object.keys(teammate.snapshot(teammate.fileOf('my-repo', '')))).toEqual(['SKILL.md', 'notes.md']);
  });

  test('archives and YAML skills are installed and restored', () => {
    const world = sandbox();
    const zip = zipSync({
      'SKILL.md': Buffer.from(skillMd('packed')),
      'run.sh': [Buffer.from('echo'), { os: 3, attrs: 0o100755 << 16 }],
    });
    const project = world.project();
    project.ok(
      'add',
      world.repo('up', {
        'packed.zip': zip,
        'one.json': JSON.stringify({ id: 'one', name: 'One', description: 'd', type: 'prompt', prompt: 'Hi' }),
      }).url,
    );
    const teammate = world.teammate(project);
    teammate.ok('install');
    expect(teammate.snapshot('.skills/.cache')).toEqual(project.snapshot('.skills/.cache'));
    expect(teammate.snapshot(teammate.fileOf('packed', ''))['run.sh']).toBe('64 echo');
    expect(teammate.json('show', 'one').text).toBe('Hi');
  });
});
