import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { transcript } from '../support/transcript.ts';

describe('what `show` prints', () => {
  test("a skill's text and files", () => {
    const { project } = withAcme();
    expect(transcript(project, 'show', 'code-review')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      skill: code-review (02-workflows, from acme-skills)
      description: Review a change before it is merged.
      folder: [TMP]/project/.skills/.cache/02-workflows/code-review

      Read the tests first.


      Files of this skill; \`fetch_resource\` reads a file or lists a folder:
      - skill://code-review/checklist.md
      ----- stderr -----
      "
    `);
  });

  test('a guess for a misspelt id', () => {
    const { project } = withAcme();
    expect(transcript(project, 'show', 'code-reveiw')).toMatchInlineSnapshot(`
      "exit code: 1
      ----- stdout -----
      ----- stderr -----
      error: there is no skill \`code-reveiw\` [NOT_FOUND]
      hint: did you mean \`code-review\`?
      "
    `);
  });
});
