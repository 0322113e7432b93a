import { describe, expect, test } from 'vitest';
import { withAcme } from '../support/acme.ts';
import { transcript } from '../support/transcript.ts';

describe('what `search` prints', () => {
  test('the best match first, or that nothing matches', () => {
    const { project } = withAcme();
    expect(transcript(project, 'search', 'review my docker build')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      docker-images  03-domains    acme-skills  Build small Docker images.
      code-review    02-workflows  acme-skills  Review a change before it is merged.
      ----- stderr -----
      "
    `);
    expect(transcript(project, 'search', 'zebra')).toMatchInlineSnapshot(`
      "exit code: 0
      ----- stdout -----
      ----- stderr -----
      Nothing matches. \`--registry\` searches what you could add.
      "
    `);
  });
});
