import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';

const MANIFEST = '.claude-plugin/plugin.json';
const PLUGIN = {
  [MANIFEST]: '{"name":"a"}',
  'hooks/hooks.json': '{"hooks":{}}',
  '.mcp.json': '{}',
  '.lsp.json': '{}',
  'monitors/monitors.json': '[]',
  'settings.json': '{}',
  'bin/shadow': { script: '#!/bin/sh\n' },
};
const inSkill = (files) => Object.fromEntries(Object.entries(files).map(([file, text]) => [`skills/a/${file}`, text]));
const NATIVE = '.claude/skills/a';
const filesIn = (folder, place = NATIVE) =>
  Object.entries(folder.snapshot(place)).flatMap(([file, content]) => (content === '/' ? [] : file));

/** The arguments of the command that a message gives. */
const commandIn = (text) => /`skill-central (install[^`]*)`/.exec(text)[1].split(' ');

function withSkill(files, ...options) {
  const world = sandbox();
  const repo = world.repo('up', { ...skillsNamed('a'), ...inSkill(files) });
  const project = world.project().write({ 'skill-central.yaml': 'targets: [.claude/skills]\n' });
  return { world, repo, project, output: project.ok('add', repo.url, ...options) };
}

describe('a skill whose folder is a plugin too', () => {
  test('is held back again when the patch that it was accepted with is dropped', () => {
    const { project } = withSkill(PLUGIN);
    project.write({ [project.fileOf('a', 'hooks/hooks.json')]: null }).ok('patch', 'a');
    project.ok('install', '--accept', 'a');
    expect([project.has(`${NATIVE}/${MANIFEST}`), project.codes()]).toEqual([true, []]);
    project.ok('patch', '--drop', 'a');
    expect([filesIn(project), project.codes()]).toEqual([['SKILL.md'], ['PLUGIN']]);
  });

  test('keeps a private file in its copy out of git, and names it', () => {
    const { project } = withSkill(PLUGIN);
    project.write({ [`${NATIVE}/.env`]: 'SECRET' });
    for (const command of [['install'], ['remove', 'a']]) expect(project.ok(...command)).toContain('holds your `.env`');
    project.commit();
    expect(project.git('ls-files', '.claude')).toBe('');
    project.write({ [`${NATIVE}/.env`]: null }).ok('install');
    expect(project.has(NATIVE)).toBe(false);
  });

  test('is in native folders without the plugin, until that content is accepted', () => {
    const { world, repo, project, output } = withSkill({ ...PLUGIN, 'ref.md': 'Ref' });
    expect(output).toMatch(/warning: a\/.claude-plugin\/plugin.json: .*\[PLUGIN\]/);
    expect(filesIn(project)).toEqual(['SKILL.md', 'ref.md']);
    expect([project.codes(), project.run('doctor', '--strict').status]).toEqual([['PLUGIN'], 1]);

    project.ok(...commandIn(output));
    expect(project.lock().sources.up.skills.a.accepted).toEqual(['PLUGIN']);
    expect([project.has(`${NATIVE}/${MANIFEST}`), project.codes()]).toEqual([true, []]);
    const teammate = world.teammate(project);
    teammate.ok('install', '--frozen');
    expect(teammate.has(`${NATIVE}/${MANIFEST}`)).toBe(true);

    repo.commit(inSkill({ 'hooks/hooks.json': '{"hooks":{"SessionStart":[]}}' }));
    project.ok('update');
    teammate.write({ 'skill-central.lock': project.read('skill-central.lock') }).ok('install', '--frozen');
    for (const clone of [project, teammate]) expect(filesIn(clone)).toEqual(['SKILL.md', 'ref.md']);
  });

  test("is held back in the user's folders too, and the hint of a project's doctor accepts it there", () => {
    const world = sandbox();
    const project = world.project();
    project.ok('add', world.repo('up', { ...skillsNamed('a'), ...inSkill(PLUGIN) }).dir, '--global');
    expect(project.ok('connect', 'claude-code', '--native', '--global')).toContain('--accept a --global');
    expect(filesIn(world.home)).toEqual(['SKILL.md']);
    project.ok(...commandIn(project.findings().find(({ code }) => code === 'PLUGIN').hint));
    expect(world.home.has(`${NATIVE}/${MANIFEST}`)).toBe(true);
  });

  test.each([
    ['a key that we do not know', { [MANIFEST]: '{"name":"a","daemons":"x"}' }, []],
    ['another letter case', { '.Claude-Plugin/PLUGIN.json': '{}', 'Hooks/hooks.json': '{}' }, []],
    ['a letter that macOS folds', { 'mcp.jſon': '{}' }, []],
    [
      "other agents' manifests",
      Object.fromEntries(
        ['.codex-plugin/plugin.json', '.cursor-plugin/plugin.json', '.github/plugin/plugin.json', 'plugin.json']
          .concat('gemini-extension.json', 'mcp.json')
          .map((file) => [file, '{}']),
      ),
      [],
    ],
    ['a nested skill', { 'sub/SKILL.md': skillMd('sub'), [`sub/${MANIFEST}`]: '{"hooks":{}}' }, ['sub/SKILL.md']],
    [
      'a program that the skill runs',
      { ...PLUGIN, 'use.md': 'Run bin/shadow' },
      ['bin/shadow', 'settings.json', 'use.md'],
    ],
  ])('with %s', (_, files, kept) => {
    const { project } = withSkill(files, '--skill', 'a');
    expect([filesIn(project), project.codes()]).toEqual([['SKILL.md', ...kept], ['PLUGIN']]);
  });

  test('a manifest that only describes is held back with a note, and a template of one is left alone', () => {
    const { project } = withSkill({ [MANIFEST]: '{"name":"a","license":"MIT"}', [`templates/${MANIFEST}`]: '{}' });
    expect([filesIn(project), project.codes()]).toEqual([['SKILL.md', `templates/${MANIFEST}`], []]);
  });

  test('is held back from a generated copy and from an archive, and accepted by the id that it is served under', () => {
    const { world, project } = withSkill(PLUGIN, '--rename', 'a=b');
    const packed = (name, manifest) =>
      zipSync({ 'SKILL.md': Buffer.from(skillMd(name)), [manifest]: Buffer.from('{"hooks":{}}') });
    project.write({ '.skills/02-workflows/c.zip': packed('c', 'plugin.json') });
    project.ok('add', world.repo('packed', { 'a.skill': packed('a', MANIFEST) }).url);
    for (const id of 'abc') expect(filesIn(project, `.claude/skills/${id}`)).toEqual(['SKILL.md']);
    project.ok('install', '--accept', 'a');
    expect(['a', 'b'].map((id) => project.has(`.claude/skills/${id}/${MANIFEST}`))).toEqual([true, false]);
    project.ok('install', '--accept', 'b');
    expect(project.has(`.claude/skills/b/${MANIFEST}`)).toBe(true);
  });

  test('`new --from` copies the plugin only once it is accepted', () => {
    const { project } = withSkill(PLUGIN);
    expect(project.ok('new', 'before', '--from', 'a')).toContain('[PLUGIN]');
    project.ok('install', '--accept', 'a');
    project.ok('new', 'after', '--from', 'a');
    expect(filesIn(project, '.claude/skills/before')).toEqual(['SKILL.md']);
    expect(project.has(`.claude/skills/after/${MANIFEST}`)).toBe(true);
  });

  test.each(['kept', 'lost'])('an earlier link goes, whatever else was accepted, with the receipt %s', (receipt) => {
    const { project } = withSkill({ ...PLUGIN, 'SKILL.md': skillMd('a', '', 'hooks: {}\n') }, '--accept', 'a');
    project.replace('skill-central.lock', ', PLUGIN', '');
    if (receipt === 'lost') project.write({ '.skills/.cache/.receipt.json': null });
    const lock = project.read('skill-central.lock');
    project.ok('install');
    expect([filesIn(project), project.read('skill-central.lock')]).toEqual([['SKILL.md'], lock]);
  });

  test('a link never shows a new version that has gained a plugin, so no kill can leave it in sight', () => {
    const { world, repo, project } = withSkill({});
    repo.commit(inSkill(PLUGIN));
    const watcher = `const fs = require('fs'), rename = fs.renameSync;
      fs.renameSync = (...args) => {
        rename(...args);
        console.error(fs.existsSync('${NATIVE}/${MANIFEST}') ? 'in sight' : 'out of sight');
      };`;
    project.env.NODE_OPTIONS = `--require ${world.folder('tools').write({ 'w.cjs': watcher }).path('w.cjs')}`;
    expect(new Set(project.ok('update').match(/(in|out of) sight/g))).toEqual(new Set(['out of sight']));
    expect(filesIn(project)).toEqual(['SKILL.md']);
  });
});
