import { describe, expect, test } from 'vitest';
import { renderSkill } from '../../src/skill/formats/render.ts';
import { parseSkill } from '../../src/skill/read-skill.ts';
import { promptYaml, skillMd } from '../support/sandbox.ts';

const md = (frontMatter, folder = 'x') =>
  parseSkill(Buffer.from(`---\n${frontMatter}\n---\nBody\n`), 'SKILL.md', folder).skill;
const yaml = (text) => parseSkill(Buffer.from(text), 'x.yaml', '').skill;

describe('front matter', () => {
  test.each([
    ['Use when: a test fails', 'Use when: a test fails'],
    ['`jq` recipes', '`jq` recipes'],
    ['Triage issue #12 and others', 'Triage issue #12 and others'],
    ['Triage issue #12 # a comment', 'Triage issue #12'],
    ['Plain # a comment', 'Plain'],
    ['"First line\ncontinued: at column 0"', 'First line continued: at column 0'],
    ['"Quoted" and not', '"Quoted" and not'],
    ['[Beta] tools', '[Beta] tools'],
    ['>\n  Folded #1\n  text', 'Folded #1 text'],
    ['1.10', '1.10'],
  ])('description: %j', (typed, read) => {
    expect(md(`name: x\ndescription: ${typed}\nlicense: MIT`)).toMatchObject({
      description: read,
      frontMatter: { license: 'MIT' },
    });
  });

  test('what is not quite YAML is kept as typed, beside what is', () => {
    const { frontMatter } = md('description: d\nargument-hint: [file] [line]\ntitle: {{x}}\nmetadata:\n  a: b');
    expect(frontMatter).toMatchObject({ 'argument-hint': '[file] [line]', title: '{{x}}', metadata: { a: 'b' } });
  });

  test('a megabyte of broken keys is read in good time', () => {
    const started = process.cpuUsage();
    expect(md(`${'a: "b c\n'.repeat(130_000)}description: d`).description).toBe('d');
    expect(process.cpuUsage(started).user).toBeLessThan(3_000_000);
  });

  test('the id is the name if that is kebab-case, else the folder', () => {
    const ids = ['name: Data Analyst', 'license: x', 'name: ../x', 'name: other'].map(
      (line) => md(`${line}\ndescription: d`, 'data-analyst').id,
    );
    expect(ids).toEqual(['data-analyst', 'data-analyst', 'data-analyst', 'other']);
  });

  test.each([
    'allowed-tools: Bash(git add:*), Read',
    'allowed_tools: Bash(git add:*) Read',
    'allowed-tools:\n  - Bash(git add:*)\n  - Read',
  ])('%j is two tools', (line) => {
    expect(md(`description: d\n${line}`).allowedTools).toEqual(['Bash(git add:*)', 'Read']);
  });

  test('a body is never templated', async () => {
    const { skill } = parseSkill(Buffer.from(skillMd('x', '{{name}}')), 'SKILL.md', 'x');
    expect(await renderSkill(skill, { name: 'no' })).toBe('{{name}}');
  });
});

describe('YAML and JSON skills', () => {
  const tool = (schema, prompt = '') =>
    yaml(`id: t\nname: t\ndescription: t\ntype: tool\ninputSchema: ${schema}\n${prompt}`);

  test('version is kept as typed, tags are forgiving, and anchors work', () => {
    expect(yaml(promptYaml('x', '', 'version: 1.10\ntags: a, b\n'))).toMatchObject({
      version: '1.10',
      tags: ['a', 'b'],
    });
    expect(yaml(promptYaml('x', '', 'tags: [&t a, 3, null, *t]\n'))).toMatchObject({ version: '0.1.0', tags: ['a'] });
    expect(
      yaml('{\n\t"id": "x", "name": "x", "description": "x", "type": "prompt", "prompt": "x", "version": 1.10\n}')
        .version,
    ).toBe('1.10');
  });

  test.each([
    ['id: Bad_Id\nname: x\ndescription: x\ntype: prompt\nprompt: x', /x.yaml:1: `id` cannot be "Bad_Id"/],
    ['id: x\nname: x\ndescription: x\ntype: tool', /lacks `inputSchema`/],
    ['id: x\nname: [x\n', /x.yaml:2: /],
    ['', /is empty/],
  ])('%j is refused', (text, message) => expect(() => yaml(text)).toThrow(message));

  test('placeholders are filled in one pass', async () => {
    const declared = yaml(
      promptYaml('x', '{{a}} {{ b }} {{c}}', 'arguments: [{ name: a, required: true }, { name: b }]\n'),
    );
    expect(await renderSkill(declared, { a: '{{b}} $&', c: 'no' })).toBe('{{b}} $&  {{c}}');
    await expect(renderSkill(declared, {})).rejects.toThrow('needs `a`');
    const offered = yaml(promptYaml('x', '{{a}} {{b}}'));
    expect([offered.arguments.map(({ name }) => name), await renderSkill(offered, { a: '1' })]).toEqual([
      ['a', 'b'],
      '1 {{b}}',
    ]);
  });

  test('a tool checks either draft, and with no prompt returns its arguments', async () => {
    const draft7 = tool(
      '{ $schema: "http://json-schema.org/draft-07/schema#", properties: { n: { type: number, minimum: 0.50, x-own: 1 } } }',
    );
    expect(JSON.parse(await renderSkill(draft7, { n: 1 }))).toEqual({ n: 1 });
    await expect(renderSkill(draft7, { n: 0.4 })).rejects.toThrow('`n` must be >= 0.5');
    const modern = tool('{ properties: { p: { prefixItems: [{ type: string }] } } }', 'prompt: "{{p}}"');
    expect(await renderSkill(modern, { p: ['a'] })).toBe('["a"]');
    await expect(renderSkill(modern, { p: [1] })).rejects.toThrow('`p.0` must be string');
  });
});
