import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { promptYaml, sandbox, skillMd } from '../../support/sandbox.ts';

const MB = 2 ** 20;
const many = (count, nameOf, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [nameOf(n), content]));
const ALIAS_BOMB = `a0: &a0 [x]\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]\n`).join('')}`;

/** An archive that declares each of its entries to be this large. */
function declaring(size, names) {
  const zip = Buffer.from(
    zipSync(Object.fromEntries(names.map((name) => [name, Buffer.from(skillMd('a').repeat(9))]))),
  );
  for (let at = zip.indexOf('PK\x01\x02'); at !== -1; at = zip.indexOf('PK\x01\x02', at + 1))
    zip.writeUInt32LE(size, at + 24);
  return zip;
}

test.each([
  ['2 MB', () => ({ 'a/SKILL.md': skillMd('a', 'x'.repeat(2 * MB)) })],
  ['50 MB', () => ({ 'a/SKILL.md': skillMd('a'), 'a/big': Buffer.alloc(50 * MB + 1) })],
  [
    '200 MB',
    () => ({
      'a/SKILL.md': skillMd('a'),
      'a/big': Buffer.alloc(5 * MB),
      ...many(41, (n) => `a/${n}`, { link: 'big' }),
    }),
  ],
  ['200 MB', () => ({ 'a.skill': declaring(150 * MB, ['SKILL.md', 'x']) })],
  ['10,000 files', () => ({ 'a.skill': zipSync(many(10_001, String, Buffer.alloc(0)), { level: 0 }) })],
  ['32 folders', () => ({ 'a/SKILL.md': skillMd('a'), [`a/${'d/'.repeat(33)}x`]: '' })],
  ['32 folders', () => ({ [`${'d/'.repeat(34)}SKILL.md`]: skillMd('a') })],
  ['YAML aliases', () => ({ 'a/SKILL.md': skillMd('a', '', ALIAS_BOMB) })],
  ['YAML aliases', () => ({ 'a.yaml': promptYaml('a', '', 'x: &x [*x]\n') })],
])('%s: a source past it is refused by name, under a small heap', (limit, files) => {
  const world = sandbox();
  const project = world.project();
  project.env.NODE_OPTIONS = '--max-old-space-size=512';
  expect(project.fails('LIMIT', 'add', world.repo('up', files()).url)).toContain(limit);
});

test('an archive that is larger than it declares is refused', () => {
  const project = sandbox()
    .project()
    .write({ 'a.zip': declaring(10, ['SKILL.md']) });
  expect(project.fails('BAD_SKILL', 'add', './a.zip')).toContain('a.zip');
});

test('an authored skill past a limit does not stop the others', () => {
  const project = sandbox()
    .project()
    .write({ '.skills/big.yaml': promptYaml('big', 'x'.repeat(2 * MB)), '.skills/a.yaml': promptYaml('a') });
  expect([project.ids(), project.codes()]).toEqual([['a'], ['LIMIT']]);
});
