import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document, visit } from 'yaml';
import { parseConfig } from '../../src/project/config/config-file.ts';
import { editConfig } from '../../src/project/config/edit-config.ts';
import { decodeLines } from '../../src/support/text/decode.ts';
import { sandbox, skillsNamed } from '../support/sandbox.ts';

const LAYERS = 'layers:\n  - { name: team, path: .skills/team, priority: 5 } # ours\n';

test.each([`${LAYERS}---\n`, `${LAYERS}---`, `---\n---\n${LAYERS}...\n--- # end\n`, '# ours\n---\n---\n'])(
  'the config %j is edited',
  (text) => {
    const world = sandbox();
    const project = world.project().write({ 'skill-central.yaml': text });
    project.ok('add', world.repo('up', skillsNamed('a')).url);
    project.ok('install', '--frozen');
    expect([project.ids(), project.read('skill-central.yaml')]).toEqual([['a'], expect.stringContaining('# ours')]);
  },
);

test('sources that use `<<:` stay in step with the lock', () => {
  const world = sandbox();
  world.repo('up', skillsNamed('a', 'b', 'c'));
  world.repo('down', skillsNamed('b', 'd', 'e'));
  const sources = 'sources:\n  up: &base\n    git: ../up\n    exclude: [b]\n  down:\n    <<: *base\n    git: ../down\n';
  const project = world.project().write({ 'skill-central.yaml': LAYERS + sources });
  project.ok('install');
  const idsAfter = (...args) => project.ok(...args) && project.ok('install', '--frozen') && project.ids().join('');
  expect(idsAfter('remove', 'e')).toBe('acd');
  expect(project.read('skill-central.yaml')).toContain('<<: *base');
  expect(idsAfter('add', '../down', '--skill', 'e', '--skill', 'b')).toBe('abcde');
  expect(idsAfter('remove', 'up')).toBe('bde');
});

test('an edit that would not read back as meant is refused', () => {
  const before = parseConfig(LAYERS, 'config');
  const edit = (text, after) => () => editConfig(Buffer.from(text), before, after);
  expect(edit(LAYERS, { ...before, layers: [...before.layers, ...before.layers] })).toThrow('cannot be edited');
  expect(edit(`${LAYERS}targets: [x]\n`, { ...before, registries: ['../r'] })).toThrow('was changed');
});

const words = fc.uniqueArray(fc.constantFrom('a', 'b', 'no', '1.10', 'c*'), { minLength: 1, maxLength: 2 });
const request = fc.record(
  {
    git: fc.constantFrom('../up', 'https://example.com/a.git'),
    ref: fc.constantFrom('main', '1234e56', '1.10', 'null'),
    skills: words,
    exclude: words,
    overrides: fc.dictionary(fc.constantFrom('a', 'b'), fc.record({ tags: words }), { minKeys: 1 }),
  },
  { requiredKeys: ['git'] },
);
const config = fc.record(
  {
    layers: fc.subarray(['a', 'b'].map((name, priority) => ({ name, path: name, priority }))),
    sources: fc.dictionary(fc.constantFrom('a', 'b', 'c'), request),
    targets: words,
    policy: fc.record({ allow: words }),
  },
  { requiredKeys: [] },
);

/** The config as someone might have written it. `dice` decides each oddity. */
function oddYaml(value, dice) {
  const roll = () => dice.next().value;
  const document = new Document(null, { merge: true });
  const seen = new Map();
  const nodeOf = (part) => {
    const twin = seen.get(JSON.stringify(part));
    if (twin && roll()) return document.createAlias(twin);
    const node = document.createNode(Array.isArray(part) ? [] : typeof part === 'object' ? {} : part);
    if (Array.isArray(part)) node.items = part.map(nodeOf);
    else if (typeof part === 'object') {
      const base = [...seen].find(([json]) => json.includes('"git"') && !/^\{"[abc]"/.test(json) && covers(part, json));
      const inherited = base && roll() ? JSON.parse(base[0]) : {};
      const merge = (from) => node.add(document.createPair('<<', from));
      const [first] = Object.keys(part);
      if (inherited.git) merge(document.createAlias(base[1]));
      else if (first && roll()) merge(Object.assign(inherited, { [first]: part[first] }));
      for (const [key, field] of Object.entries(part))
        if (JSON.stringify(field) !== JSON.stringify(inherited[key])) node.add(document.createPair(key, nodeOf(field)));
    }
    seen.set(JSON.stringify(part), Object.assign(node, { anchor: `n${(nodeOf.count = (nodeOf.count ?? 0) + 1)}` }));
    return node;
  };
  const covers = (part, json) => Object.keys(JSON.parse(json)).every((key) => key in part);
  document.contents = nodeOf(value);
  visit(document, {
    Collection(_, node) {
      node.flow = roll() && roll();
    },
    Scalar(key, node) {
      if (key === 'value' && roll() && roll()) node.comment = ' note';
    },
  });
  return document.toString();
}

const saved = fc.record({
  head: fc.constantFrom('# kept\n', '# kept\n---\n', '%YAML 1.2\n---\n# kept\n', '---\n---\n# kept\n\n'),
  tail: fc.constantFrom('', '---', '---\n', '...\n', '---\n# end\n', '\n# end'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  encode: fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  ),
});

test('any edit of odd but valid YAML reads back as meant', () => {
  const read = (bytes) => parseConfig(decodeLines(Buffer.from(bytes)), 'config');
  fc.assert(
    fc.property(config, config, fc.infiniteStream(fc.boolean()), saved, (old, changes, dice, form) => {
      const bytes = form.encode((form.head + oddYaml(old, dice) + form.tail).replaceAll('\n', form.lineEnd));
      const before = read(bytes);
      expect(before).toEqual(read(JSON.stringify(old)));
      const sources = Object.entries({ ...old.sources, ...changes.sources }).filter(
        () => dice.next().value || dice.next().value,
      );
      const after = read(JSON.stringify({ ...old, ...changes, sources: Object.fromEntries(sources) }));
      const edited = editConfig(bytes, before, after);
      expect(read(edited)).toEqual(after);
      expect(edited).toContain('# kept');
      expect(edited.includes('\r\n')).toBe(form.lineEnd === '\r\n');
    }),
    { numRuns: Number(process.env.CONFIG_EDITS ?? 300) },
  );
});
