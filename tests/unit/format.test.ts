import { expect, test } from 'vitest';
import { formatOf } from '../../src/skill/formats/format.ts';
import { inStandardForm } from '../../src/skill/formats/standard-form.ts';
import { parseSkill } from '../../src/skill/read-skill.ts';

const parse = (file, text) => parseSkill(Buffer.from(text), file, 'x').skill;
const yaml = (rest) => parse('x.yaml', `id: x\nname: X\ndescription: Does x.\nprompt: "{{a}} {{b}}"\n${rest}`);
const markdown = parse('SKILL.md', '---\nname: x\ndescription: Does x.\n---\n{{a}} {{b}}');
const prompt = yaml('type: prompt\narguments: [{ name: a }]');
const tool = yaml('type: tool\ninputSchema: { type: object, properties: { a: { type: string } } }');

test.each([
  ['a SKILL.md fills nothing', markdown, { isPrompt: true, isFolder: true }, '{{a}} {{b}}'],
  ['a YAML prompt fills what it declares', prompt, { isPrompt: true, isFolder: false }, '1 {{b}}'],
  ['a YAML tool fills all that its schema allows', tool, { isPrompt: false, isFolder: false }, '1 2'],
])('%s', async (_, skill, traits, text) => {
  expect(formatOf(skill)).toMatchObject(traits);
  expect(await formatOf(skill).render(skill, { a: '1', b: '2' })).toBe(text);
});

test('the standard form has one generated SKILL.md, under the given id, and the other files', () => {
  const stored = ['a.sh', 'skill.md'].map((path) => ({ path, bytes: Buffer.from(path), executable: false }));
  expect(inStandardForm(markdown, stored, 'y').map(({ path, bytes }) => [path, bytes.toString()])).toEqual([
    ['SKILL.md', '---\nname: "y"\ndescription: "Does x."\n---\n\n{{a}} {{b}}\n'],
    ['a.sh', 'a.sh'],
  ]);
});
