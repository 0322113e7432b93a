import { describe, expect, test } from 'vitest';
import { connect } from '../../support/mcp.ts';
import { sandbox, skillMd } from '../../support/sandbox.ts';

describe('the budget', () => {
  test.each([20, 1000, 10_000])(
    'is at most 16 KB at %i skills, and every client can list and reach them',
    async (size) => {
      const ids = Array.from({ length: size }, (_, n) => `skill-${n}`);
      const description = '説明 "quoted" '.repeat(size === 20 ? 60 : 12);
      const fileOf = (id, n) =>
        n % 5 === 0
          ? [
              `.skills/${id}.yaml`,
              `id: ${id}\nname: x\ndescription: ${description}\ntype: tool\nprompt: Text of ${id}\ninputSchema: { anyOf: [{ properties: { a: true } }] }\n`,
            ]
          : [`.skills/${id}/SKILL.md`, `---\nname: ${id}\ndescription: ${description}\n---\nText of ${id}`];
      const client = await connect(
        sandbox()
          .project()
          .write(Object.fromEntries(ids.map(fileOf))),
      );
      const listing = await client.listTools();
      expect(Buffer.byteLength(JSON.stringify(listing) + client.getInstructions())).toBeLessThanOrEqual(16_000);
      expect(Buffer.byteLength(client.getInstructions())).toBeLessThanOrEqual(2048);
      expect(listing.tools.length).toBeLessThanOrEqual(30);
      expect(JSON.stringify(listing)).not.toContain('anyOf');
      expect(await client.promptNames()).toHaveLength(size * 0.8 + 1);

      let [resources, cursor] = [0, undefined];
      do {
        const page = await client.listResources({ cursor });
        [resources, cursor] = [resources + page.resources.length, page.nextCursor];
      } while (cursor);
      expect(resources).toBe(Math.min(size * 0.8, 2000));
      for (const id of ids.filter((_, n) => n % Math.ceil(size / 97) === 0)) {
        expect((await client.call('search_skills', { query: id, limit: 1 })).text).toMatch(new RegExp(`^- ${id}\\b`));
        expect((await client.call('load_skill', { id })).text).toContain(`Text of ${id}`);
      }
    },
  );

  test('--tools forces either end, and a skill off the list can still be called', async () => {
    const project = sandbox()
      .project()
      .write(Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`.skills/s${n}/SKILL.md`, skillMd(`s${n}`)])));
    const [all, search] = await Promise.all(
      ['all', 'search'].map((mode) => connect(project, { args: ['--tools', mode] })),
    );
    expect([(await all.listTools()).tools.length, (await search.listTools()).tools.length]).toEqual([43, 3]);
    expect((await search.call('s7')).text).toContain('Text of s7');
  });

  test('a long skill comes in parts that join up', async () => {
    const body = `${'A line of 文字.\n'.repeat(1500)}${'😀'.repeat(5000)}`;
    const client = await connect(
      sandbox()
        .project()
        .write({ '.skills/long/SKILL.md': skillMd('long', body) }),
    );
    const parts = [];
    do parts.push((await client.call('load_skill', { id: 'long', part: parts.length + 1 })).text);
    while (parts.at(-1).includes('Call load_skill'));
    expect(Math.max(...parts.map((part) => Buffer.byteLength(part)))).toBeLessThanOrEqual(8000);
    expect(parts.map((part) => part.replace(/\n\[Part .*\]$/, '')).join('')).toContain(body);
  });

  test('a skill for people only is a prompt and nothing else', async () => {
    const client = await connect(
      sandbox()
        .project()
        .write({ '.skills/deploy/SKILL.md': skillMd('deploy', 'Go', 'disable-model-invocation: true\n') }),
    );
    expect([await client.prompt('deploy'), (await client.listTools()).tools.length]).toEqual(['Go', 3]);
    expect((await client.call('load_skill', { id: 'deploy' })).isError).toBe(true);
    expect((await client.call('fetch_resource', { resource_uri: 'skill://deploy/SKILL.md' })).isError).toBe(true);
    expect((await client.call('search_skills', { query: 'deploy' })).text).toContain('No skill');
  });
});
