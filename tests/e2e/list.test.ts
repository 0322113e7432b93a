import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { promptYaml, sandbox, skillMd } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('a layer folder', () => {
  test('ignores _ and . names, follows a symlinked skill once, and reports what is broken', () => {
    const world = sandbox();
    world.folder('outside').write({ 'linked/SKILL.md': skillMd('linked') });
    const project = world.project().write({
      '.skills/deep/er/a.yml': promptYaml('a'),
      '.skills/_draft.yaml': 'broken',
      '.skills/.hidden/b.yaml': promptYaml('b'),
      '.skills/one': { link: '../../outside/linked' },
      '.skills/two': { link: '../../outside/linked' },
      '.skills/loop': { link: '.' },
      '.skills/twin.zip': zipSync({ 'SKILL.md': Buffer.from(skillMd('twin')) }),
      '.skills/twin/SKILL.md': skillMd('twin'),
      '.skills/twin/data.json': '[]',
      '.skills/bad.yaml': 'id: bad\nname: x\ndescription: x\ntype: promt\n',
    });
    project.ok('trust', '../outside');
    expect(project.ids()).toEqual(['a', 'linked', 'twin']);
    expect(project.skills().twin.location).toBe(project.path('.skills/twin'));
    expect(project.findings().filter(({ severity }) => severity === 'error')).toMatchObject([
      { code: 'BAD_SKILL', file: '.skills/bad.yaml', line: 4 },
      { code: 'DUPLICATE_ID' },
    ]);
  });

  test('the project root is found from below, but not past the top of a git repository', () => {
    const world = sandbox();
    world.project().write({ '.skills/a.yaml': promptYaml('a'), 'nested/.git/HEAD': '' });
    expect([world.project('project/src/deep').ids(), world.project('project/nested/src').ids()]).toEqual([['a'], []]);
    expect(world.project('elsewhere').json('--project', '../project', 'list').skills).toHaveLength(1);
  });
});

describe('what `list` prints', () => {
  test('each skill with its layer and source', () => {
    const { project } = withAcme();
    project.ok('new', 'deploy', '--tag', 'devops', '--description', 'Ship a release.');
    expect(transcript(project, 'list')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      code-review    02-workflows   acme-skills  Review a change before it is merged.
      deploy         03-domains     authored     Ship a release.
      docker-images  03-domains     acme-skills  Build small Docker images.
      react-forms    04-tech-stack  acme-skills  Write accessible forms in React.
      ----- stderr -----
      "
    `);
  });

  test('the next step, in an empty project', () => {
    const project = sandbox().project();
    expect(transcript(project, 'list')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      ----- stderr -----
      No skills yet. Try \`skill-central init\`, or \`skill-central add <owner/repo>\`.
      "
    `);
  });

  test('the line of a broken config', () => {
    const project = sandbox().project();
    project.write({ 'skill-central.yaml': 'layers:\n  - { name: a, path: b, priority: high }\n' });
    expect(transcript(project, 'list')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: skill-central.yaml:2: \`layers.0.priority\` must be number, but is "high" [BAD_CONFIG]
      hint: a number; the highest wins an id
      "
    `);
  });
});
