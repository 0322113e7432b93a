import { describe, expect, test } from 'vitest';
import { releaseAcme, withAcme } from '../support/acme.ts';
import { added, LINES, lined } from '../support/projects.ts';
import { promptYaml, skillMd, skillsNamed } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('update', () => {
  test('reports each kind of change, with what a reviewer must see first', () => {
    const moved = (id) => ({ [`skills/${id}/SKILL.md`]: skillMd(id, LINES) });
    const { repo, project } = added({ ...skillsNamed('changed', 'gone', 'same'), ...moved('old-name') });
    repo.commit(
      {
        ...skillsNamed('fresh'),
        ...moved('new-name'),
        'skills/old-name': null,
        'skills/gone': null,
        'skills/changed/SKILL.md': skillMd(
          'changed',
          'See https://new.example.com/x\u200b\n',
          'allowed-tools: Bash(rm:*)\nhooks: {}\n',
        ),
        'skills/changed/run.sh': { script: 'echo\n' },
      },
      'v1.1.0',
    );
    repo.commit({}, 'v2.0.0');
    const before = project.snapshot();
    const [source] = project.json('outdated').sources;
    expect(source).toMatchObject({
      state: 'behind',
      current: { tag: 'v1.0.0' },
      wanted: { tag: 'v1.1.0' },
      latest: 'v2.0.0',
    });
    expect(source.skills.map(({ id, change }) => `${id} ${change}`)).toEqual([
      'changed changed',
      'fresh added',
      'gone removed',
      'new-name renamed',
    ]);
    expect(source.skills[0].alerts.join()).toMatch(/hooks.*run\.sh.*Bash\(rm:\*\).*new\.example\.com/);
    expect(project.ok('update', '--dry-run', '--diff')).toContain('+See https://new.example.com/x\\u{200b}');
    expect(project.snapshot()).toEqual(before);

    expect(project.ok('update', 'same')).toMatch(/moves as a whole[^]*changed\/run\.sh:1: is a new executable/);
    expect(project.ids()).toEqual(['changed', 'fresh', 'new-name', 'same']);
    project.ok('update', '--latest');
    expect([project.config().sources.up.version, project.lock().sources.up.tag]).toEqual(['^2.0.0', 'v2.0.0']);
  });

  test('one skill of three stays one, wherever upstream moves it and whatever it is then called', () => {
    const { repo, project } = added({ ...lined(), ...skillsNamed('b', 'c') }, '--skill', 'a');
    repo.commit({ ...skillsNamed('d'), 'skills/a': null, 'moved/z/SKILL.md': skillMd('z', LINES) }, 'v1.1.0');
    expect(project.ok('update')).toContain('renamed from a to z, keeps its id');
    repo.commit({ 'moved/z/more.md': '' }, 'v1.2.0');
    project.ok('update');
    expect(project.ids()).toEqual(['a']);
    expect(project.has(project.fileOf('a', 'more.md'))).toBe(true);
  });

  test("a higher layer's tag moves nothing, and an authored skill still wins", () => {
    const { repo, project } = added(skillsNamed('a'));
    project.write({ '.skills/01-global/a.yaml': promptYaml('a') });
    repo.commit({ 'skills/a/SKILL.md': skillMd('a', '', 'tags: [typescript]\n') }, 'v1.1.0');
    project.ok('update');
    expect(project.lock().sources.up.skills.a.layer).toBe('02-workflows');
    expect(project.skills().a.source).toBe(null);
  });

  test('a new skill whose id is taken is left out, unless its source is a deliberate override', () => {
    const { world, repo, project } = added(skillsNamed('a'));
    const team = world.repo('team', skillsNamed('t'));
    project.ok('add', world.repo('other', skillsNamed('taken')).url);
    project.ok('add', team.url, '--layer', '04-tech-stack');
    project.write({ '.skills/01-global/mine.yaml': promptYaml('mine') });
    repo.commit(skillsNamed('taken', 'mine', 'free'), 'v1.1.0');
    team.commit(skillsNamed('a'));
    expect(project.json('update').sources.find(({ name }) => name === 'up').leftOut).toEqual(['mine', 'taken']);
    expect(project.skills()).toMatchObject({
      a: { source: 'team' },
      taken: { source: 'other' },
      free: { source: 'up' },
    });
    project.ok('remove', 'free');
    project.ok('add', repo.url, '--skill', 'taken', '--rename', 'taken=taken-too');
    expect(project.ids()).toContain('taken-too');
  });

  test('a skill that upstream breaks is not taken away, and a dry run fails as the real one would', () => {
    const { repo, project } = added(skillsNamed('a', 'b'));
    repo.commit({ 'skills/b/SKILL.md': 'No front matter' }, 'v1.1.0');
    expect(project.fails('BAD_SKILL', 'update')).toContain('remove up/b');
    project.ok('remove', 'up/b');
    repo.commit({ 'skills/a/x.md': '\u202e' }, 'v1.2.0');
    expect(project.run('update', '--dry-run')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('HIDDEN_UNICODE'),
    });
  });
});

describe('what `update` prints', () => {
  test('new scripts and hosts first, then each change', () => {
    const { repo, project } = withAcme();
    releaseAcme(repo);
    expect(transcript(project, 'update')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      acme-skills v1.0.0 ([ SHA ]) -> v1.1.0 ([ SHA ])
        ! code-review: new executables: lint.sh; new hosts: lint.example.com
        ~  code-review  changed, 2 files, +2 -0
        +  git-commits  added, 1 file, +5 -0
        -  react-forms  removed, 1 file, +0 -5
      Updated 1 source in [TIME]
      acme-skills has v2.0.0 outside its range; \`--latest\` takes it
      ----- stderr -----
      warning: code-review/lint.sh:1: is a new executable [NEW_EXECUTABLE]
      hint: read what is new before an agent runs it
      "
    `);
  });

  test('a hand edit that is in the way', () => {
    const { repo, project } = withAcme();
    releaseAcme(repo);
    project.append(project.fileOf('code-review'), 'Check the docs too.\n');
    expect(transcript(project, 'update')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: \`code-review\` has edits that would be lost [EDITED]
        .skills/.cache/02-workflows/code-review/SKILL.md
      hint: keep them with \`skill-central patch code-review\`, or drop them with \`--force\`
      "
    `);
  });
});
