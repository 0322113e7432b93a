import { describe, expect, test } from 'vitest';
import { releaseAcme, withAcme } from '../support/acme.ts';
import { added } from '../support/projects.ts';
import { sandbox, skillsNamed } from '../support/sandbox.ts';
import { transcript } from '../support/transcript.ts';

describe('update', () => {
  test('outdated reports the others when one remote is unreachable, and fetches from none that stood still', () => {
    const { world, repo, project } = added(skillsNamed('a'));
    const lost = world.repo('lost', skillsNamed('b'));
    project.ok('add', lost.url);
    const calls = world.spyOnGit(project);
    project.ok('outdated');
    expect(calls().filter((call) => call !== 'upload-pack')).toEqual(['ls-remote', 'ls-remote']);
    lost.write({ '.': null });
    repo.commit(skillsNamed('c'), 'v1.1.0');
    const { status, stdout } = project.run('outdated');
    expect([status, stdout]).toEqual([1, expect.stringMatching(/lost .* unknown\nup .* behind/)]);
  });

  test('outdated asks twenty sources side by side', () => {
    const world = sandbox();
    const project = world.project();
    const sources = Array.from(
      { length: 20 },
      (_, n) => `  s${n}: { git: "host:${world.root}/up${n}", overrides: { a: { as: a${n} } } }\n`,
    );
    world.repo('up', skillsNamed('a'));
    const tools = world.folder('.').write(Object.fromEntries(sources.map((_, n) => [`up${n}`, { link: 'up' }])));
    // This ssh answers nobody until all twenty have called.
    const gate = `touch "$GATE/$$"; while [ "$(ls "$GATE" | wc -l)" -lt 20 ]; do sleep 0.05; done`;
    tools.write({ ssh: { script: `#!/bin/sh\n${gate}\nfor last; do :; done\nexec sh -c "$last"\n` } });
    project.write({ 'skill-central.yaml': `sources:\n${sources.join('')}` });
    Object.assign(project.env, {
      GIT_SSH: tools.path('ssh'),
      GIT_SSH_VARIANT: 'ssh',
      GATE: world.folder('gate-1').dir,
    });
    project.ok('install');
    project.env.GATE = world.folder('gate-2').dir;
    expect(project.ok('outdated').match(/up to date/g)).toHaveLength(20);
  });
});

describe('what `outdated` prints', () => {
  test('the current, wanted and latest versions', () => {
    const { repo, project } = withAcme();
    releaseAcme(repo);
    expect(transcript(project, 'outdated')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      SOURCE       CURRENT  WANTED  LATEST  STATE
      acme-skills  v1.0.0   v1.1.0  v2.0.0  behind

      acme-skills v1.0.0 ([ SHA ]) -> v1.1.0 ([ SHA ])
        ! code-review: new executables: lint.sh; new hosts: lint.example.com
        ~  code-review  changed, 2 files, +2 -0
        +  git-commits  added, 1 file, +5 -0
        -  react-forms  removed, 1 file, +0 -5
      ----- stderr -----
      "
    `);
  });
});
