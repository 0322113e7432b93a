import { describe, expect, test } from 'vitest';
import { besideAcme, withAcme } from '../../support/acme.ts';
import { skillsNamed } from '../../support/sandbox.ts';
import { transcript } from '../../support/transcript.ts';

describe('what `add` prints', () => {
  test('the pin, and each skill under its layer', () => {
    const { project } = besideAcme();
    expect(transcript(project, 'add', 'acme/skills@^1')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      Resolved acme-skills v1.0.0 ([ SHA ])
        02-workflows   + code-review
        03-domains     + docker-images
        04-tech-stack  + react-forms
      Added 3 skills in [TIME]
      ----- stderr -----
      "
    `);
  });

  test('with --list, what a source offers', () => {
    const { project } = besideAcme();
    expect(transcript(project, 'add', 'acme/skills', '--list')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      code-review    02-workflows   Review a change before it is merged.
      docker-images  03-domains     Build small Docker images.
      react-forms    04-tech-stack  Write accessible forms in React.
      ----- stderr -----
      "
    `);
  });

  test('a misspelt skill', () => {
    const { project } = besideAcme();
    expect(transcript(project, 'add', 'acme/skills', '--skill', 'code-reveiw')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: https://github.com/acme/skills.git has no skill \`code-reveiw\` [NOT_FOUND]
      hint: did you mean \`code-review\`?
      "
    `);
  });

  test('a version that was never released', () => {
    const { project } = besideAcme();
    expect(transcript(project, 'add', 'acme/skills@^3')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: no tag of https://github.com/acme/skills.git meets \`^3\` [NO_MATCHING_TAG]
        its tags are \`v1.0.0\`
      hint: pick a range that one of them meets, or give \`--tag-prefix\` (\`tagPrefix\` in the config)
      "
    `);
  });

  test('a repository that is not there', () => {
    const { project } = besideAcme();
    expect(transcript(project, 'add', 'acme/skils')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: there is no git repository at https://github.com/acme/skils.git [UNREACHABLE]
        fatal: '[TMP]/acme/skils.git' does not appear to be a git repository
        fatal: Could not read from remote repository.
      hint: check the address, and that you have access
      "
    `);
  });

  test('an id that another source has, with the ways out', () => {
    const { world, project } = withAcme();
    world.repo('other/skills.git', skillsNamed('code-review'));
    expect(transcript(project, 'add', 'other/skills')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: two sources offer \`code-review\` [ID_CLASH]
        code-review: acme-skills (02-workflows) and other-skills (02-workflows)
      hint: run \`add https://github.com/other/skills.git\` by itself, with \`--layer <a higher layer>\` to override, \`--rename code-review=<new-id>\` to keep both, or \`--skip-existing\`
      "
    `);
  });
});
