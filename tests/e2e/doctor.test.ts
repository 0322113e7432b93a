import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('doctor', () => {
  test('gives each finding a code, a place and a fix, with no git', () => {
    const world = sandbox();
    const project = world.project();
    project.ok('add', world.repo('up', skillsNamed('a')).url);
    project.append('skill-central.yaml', '  more: { git: ../more }\n');
    project.write({
      '.skills/.cache/02-workflows/a': null,
      '.skills/03-domains': null,
      '.skills/01-global/misfiled.yaml': promptYaml(
        'misfiled',
        '{{a}} {{b}}',
        'tags: [python]\narguments: [{ name: a }]\ntgas: []\n',
      ),
      '.skills/01-global/tool.yaml':
        'id: tool\nname: x\ndescription: x\ntype: tool\ninputSchema: { properties: { a: { type: strng } } }\n',
      '.skills/01-global/linking/SKILL.md': skillMd(
        'linking',
        '`[code](no.md)` [web](https://x.example/a.md)\n[gone](ref/gone.md)\n',
      ),
    });
    const calls = world.spyOnGit(project);
    const { status, stdout } = project.run('doctor', '--json');
    const { findings } = JSON.parse(stdout);
    expect(
      findings.map(({ severity, code, file, line = '' }) => `${severity} ${code} ${file}:${line}`),
    ).toMatchInlineSnapshot(`
      [
        "error BAD_SKILL .skills/01-global/tool.yaml:5",
        "error LOCK_DRIFT skill-central.lock:",
        "error NOT_INSTALLED .skills/.cache:",
        "warning MISSING_LAYER .skills/03-domains:",
        "warning BROKEN_LINK .skills/01-global/linking/SKILL.md:6",
        "warning UNKNOWN_KEY .skills/01-global/misfiled.yaml:8",
        "warning UNFILLED_PLACEHOLDER .skills/01-global/misfiled.yaml:5",
        "warning TAGS_ELSEWHERE .skills/01-global/misfiled.yaml:",
      ]
    `);
    expect([status, findings.every(({ hint }) => hint), calls()]).toEqual([1, true, []]);
  });

  test('--fix restores from the cache, and touches neither authored files nor edits', () => {
    const world = sandbox();
    const project = world.project();
    project.ok('add', world.repo('up', skillsNamed('a', 'b')).url);
    project.append(project.fileOf('b'), 'Mine');
    project.write({ '.skills/01-global/broken.yaml': '[' });
    const before = project.snapshot();
    project.write({ '.skills/.cache/02-workflows/a': null, '.skills/03-domains': null, '../up': null });
    expect(project.codes('--fix')).toEqual(['BAD_SKILL', 'EDITED']);
    expect(project.snapshot()).toEqual(before);
  });

  test('reports a broken config as a finding', () => {
    const project = sandbox()
      .project()
      .write({ 'skill-central.yaml': 'layers:\n  - { name: a, path: b, priority: high }\n' });
    expect(project.findings()).toMatchObject([{ severity: 'error', code: 'BAD_CONFIG', line: 2 }]);
  });
});

describe('what `doctor` prints', () => {
  test('a healthy project, and then each finding with its fix', () => {
    const { project } = withAcme();
    expect(transcript(project, 'doctor')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      LAYER          PRIO  COST        TOKENS  SKILLS
      04-tech-stack    40  ██████████       7  1: react-forms
      03-domains       30  ████████░░       5  1: docker-images
      02-workflows     20  █████████░       6  1: code-review
      01-global        10  ░░░░░░░░░░       0  none

      No problems found
      ----- stderr -----
      "
    `);
    project.append(project.fileOf('code-review'), 'Check the docs too.\n');
    project.write({ [project.fileOf('react-forms', '')]: null });
    expect(transcript(project, 'doctor')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      LAYER          PRIO  COST        TOKENS  SKILLS
      04-tech-stack    40  ░░░░░░░░░░       0  none
      03-domains       30  █████░░░░░       5  1: docker-images
      02-workflows     20  ██████████      11  1: code-review
      01-global        10  ░░░░░░░░░░       0  none

      error: .skills/.cache/02-workflows/code-review: \`code-review\` was edited by hand: \`SKILL.md\` [EDITED]
      hint: keep them with \`skill-central patch code-review\`, or drop them with \`skill-central install --force\`
      error: .skills/.cache: \`acme-skills\` is not installed as locked: \`react-forms\` missing, or from another pin [NOT_INSTALLED]
      hint: run \`skill-central install\`
      2 errors, 0 warnings
      ----- stderr -----
      "
    `);
  });
});

test.skipIf(process.platform === 'win32').each([
  ['its own folder', '.'],
  ["its layer's folder", '..'],
])('doctor reports a skill when %s cannot be read, and goes on to the next', (_, folder) => {
  const world = sandbox();
  const project = world.project();
  const { url } = world.repo('up', skillsNamed('bad'));
  project.ok('add', url, '--layer', '01-global');
  project.ok('add', world.repo('vendor', skillsNamed('edited')).url, '--layer', '02-workflows');
  project.append(project.fileOf('edited'), 'Ours.\n');
  const unreadable = project.fileOf('bad', folder);
  project.chmod(unreadable, 0);
  const findings = project.findings();
  project.chmod(unreadable, 0o755);
  const messages = findings.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  expect(messages).toContainEqual(expect.stringMatching(/01-global\/bad/));
  expect(messages).toContainEqual(expect.stringContaining('`edited` was edited by hand'));
});
