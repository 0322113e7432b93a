import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolveWinners } from '../../src/catalog/precedence.ts';
import { applyPatch, createPatch } from '../../src/install/patches/format.ts';
import { mergeLock } from '../../src/install/resolve/merge-lock.ts';
import { normalizeRequest } from '../../src/project/config/request.ts';
import { firstConflictLine, splitConflict } from '../../src/project/lock/conflict-markers.ts';
import { formatLock } from '../../src/project/lock/format-lock.ts';
import { parseLockSides } from '../../src/project/lock/read-lock.ts';
import { parseRemote, remoteIdentity } from '../../src/project/remote-url.ts';
import { parseFrontMatter } from '../../src/skill/formats/front-matter.ts';
import { fillPlaceholders } from '../../src/skill/formats/placeholders.ts';
import { scanFiles } from '../../src/skill/scan/scan.ts';
import { pathFault } from '../../src/skill/trees/safe-path.ts';
import { contentParser, parseRefs, parseTree, sizeParser } from '../../src/sources/git/output.ts';
import { parseSpecifier } from '../../src/sources/specifier.ts';
import { SkillCentralError } from '../../src/support/error.ts';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 20_270_102, numRuns: 300 });
const holdsInTime = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 20_270_102, numRuns: 300 });
const madeOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
const plain = (value) => JSON.parse(JSON.stringify(value));

const id = fc.oneof(
  fc.stringMatching(/^[a-z0-9]{1,5}(-[a-z0-9]{1,3})?$/),
  fc.constantFrom('null', 'true', '1e3', '007', '12', 'constructor'),
);
const text = fc
  .oneof(
    fc.string({ unit: 'grapheme', minLength: 1 }),
    fc.constantFrom('1.10', '~', 'a: b', '*', '# x', 'a\n\nb', '<<<<<<< x'),
  )
  .filter((one) => one.trim() !== '');
const hex = (length) =>
  fc.oneof(
    fc.stringMatching(new RegExp(`^[0-9a-f]{${length}}$`)),
    fc.constant(`1e${'0'.repeat(length - 2)}`),
    fc.constant('1'.repeat(length)),
  );
const hash = hex(64).map((digits) => `sha256-${digits}`);
const skill = fc.record(
  {
    path: text,
    layer: id,
    integrity: hash,
    as: id,
    patch: hash,
    via: fc.array(id, { minLength: 1 }),
    future: fc.integer(),
  },
  { requiredKeys: ['path', 'layer', 'integrity'] },
);
const request = fc
  .record({ git: text, ref: text, skills: fc.array(text) }, { requiredKeys: ['git'] })
  .map(normalizeRequest);
const source = fc.record(
  { request, tag: text, commit: hex(40), skills: fc.dictionary(id, skill, { maxKeys: 3 }) },
  { requiredKeys: ['request', 'commit', 'skills'] },
);
const lock = fc.dictionary(id, source, { maxKeys: 3 }).map((sources) => plain({ lockfileVersion: 1, sources }));

describe('the lock', () => {
  test('reads back as it was written, whatever the order of its keys', () => {
    holds(lock, (one) => {
      expect(parseLockSides(formatLock(one), 'lock')).toEqual({ ours: one });
      expect(formatLock({ ...one, sources: Object.fromEntries(Object.entries(one.sources).reverse()) })).toBe(
        formatLock(one),
      );
    });
  });

  test('with a conflict gives both sides back, and their merge loses no source and invents no pin', async () => {
    await holdsInTime(lock, lock, fc.boolean(), async (ours, theirs, hasBase) => {
      const base = hasBase ? '||||||| base\nwhatever\n' : '';
      const sides = parseLockSides(
        `<<<<<<< HEAD\n${formatLock(ours)}${base}=======\n${formatLock(theirs)}>>>>>>> other\n`,
        'lock',
      );
      expect([sides.ours, sides.conflict.theirs]).toEqual([ours, theirs]);
      const both = { ...theirs.sources, ...ours.sources };
      const merged = (
        await mergeLock(
          ours,
          theirs,
          Object.fromEntries(Object.entries(both).map(([name, one]) => [name, one.request])),
          async () => hasBase,
        )
      ).lock.sources;
      expect(Object.keys(merged).sort()).toEqual(Object.keys(both).sort());
      for (const [name, { commit }] of Object.entries(merged))
        expect([ours.sources[name]?.commit, theirs.sources[name]?.commit]).toContain(commit);
    });
  });
});

test('the resolver does not depend on the order of files', () => {
  const layers = [10, 20, 20, 30].map((priority, n) => ({
    name: `l${n}`,
    priority,
    scope: n === 0 ? 'user' : 'project',
  }));
  const install = fc.option(fc.record({ inferred: fc.boolean(), owner: fc.record({ global: fc.boolean() }) }), {
    nil: undefined,
  });
  const entry = fc.record({
    id: fc.constantFrom('a', 'b'),
    layer: fc.constantFrom(...layers),
    packaging: fc.constantFrom('folder', 'archive'),
    location: fc.uuid(),
    install,
  });
  const twoOrders = fc
    .uniqueArray(entry, { selector: ({ location }) => location })
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  holds(twoOrders, (orders) => {
    const [a, b] = orders.map((entries) => resolveWinners(entries, layers, ({ location }) => location));
    expect([a.skills, a.copies]).toEqual([b.skills, b.copies]);
  });
});

test('every spelling of one repository means that repository, with its ref or range', () => {
  const name = fc.stringMatching(/^[a-z][a-z0-9-]{0,6}$/);
  holds(name, name, fc.constantFrom('', '#fix/a-1', '@^1.2'), (owner, repository, suffix) => {
    const slug = `${owner}/${repository}`;
    for (const spelling of [
      slug,
      `github:${slug}`,
      `github.com/${slug}`,
      `https://GitHub.com/${slug}/`,
      `git@github.com:${slug}.git`,
      `ssh://git@github.com/${slug}`,
      `git+https://github.com/${slug}.git`,
    ]) {
      const { git, ref = '', at = '' } = parseSpecifier(spelling + suffix, () => false);
      expect([remoteIdentity(git, '/'), ref + at]).toEqual([`github.com/${slug}`, suffix.slice(1)]);
    }
  });
});

test('a path that passes stays inside its folder on every system', () => {
  holds(madeOf('a', 'b', '/', '/', '\\', '..', '.', 'C:', ' ', 'nul'), (candidate) => {
    if (pathFault(candidate)) return;
    expect(path.posix.resolve('/skill', candidate)).toBe(`/skill/${candidate}`);
    expect(path.win32.resolve('D:\\skill', candidate)).toBe(`D:\\skill\\${candidate.replaceAll('/', '\\')}`);
  });
});

test('a value in a placeholder stays text', () => {
  const value = madeOf('{{a}}', '{{b}}', '$&', '$1', '}}', 'x');
  holds(value, value, (a, b) => {
    const template = { type: 'prompt', body: '<{{a}}|{{b}}|{{c}}>', arguments: [{ name: 'a' }, { name: 'b' }] };
    expect(fillPlaceholders(template, { a, b })).toBe(`<${a}|${b}|{{c}}>`);
  });
});

test('a patch turns any files into any others, byte for byte', () => {
  const bytes = madeOf(
    'a\n',
    'b\n',
    '\r\n',
    '\r',
    '\0',
    '\xff',
    '\x85',
    'c',
    '-- x\n',
    '\\ No newline\n',
    '@@ -1 +1 @@\n',
  ).map((one) => Buffer.from(one, 'latin1'));
  const file = fc.record({ path: fc.constantFrom('a', 'b c', 'é/d'), bytes, executable: fc.boolean() });
  const main = { path: 'SKILL.md', bytes: Buffer.alloc(0), executable: false };
  const files = fc
    .uniqueArray(file, { selector: (one) => one.path })
    .map((list) => [main, ...list.map((one) => ({ ...one })).sort((a, b) => (a.path < b.path ? -1 : 1))]);
  holds(files, files, (before, after) => {
    const patch = createPatch(before, after);
    expect(patch.length > 0 ? applyPatch(before, patch, { file: 'patch', id: 'a' }) : before).toEqual(after);
  });
});

describe('our parsers take 100,000 generated inputs each, and long ones, with no crash or hang', () => {
  const oid = 'a'.repeat(40);
  const parsers = {
    'front matter': [
      (input) => parseFrontMatter(`---\n${input}\n---\n`, 'SKILL.md'),
      [
        'name',
        'description',
        ': ',
        ':',
        '\n',
        '\n',
        '  ',
        '\t',
        '"',
        "'",
        '#',
        ' #x',
        '[',
        ']',
        '{{',
        '}',
        '|',
        '>',
        '- ',
        '&a ',
        '*a',
        '!!',
        '<<',
        '---',
        '__proto__',
        '\\',
        '<!--',
        'é',
      ],
    ],
    'source spellings': [
      (input) => {
        const { git } = parseSpecifier(input, () => false);
        if (git !== undefined && (git.startsWith('-') || !parseRemote(git))) throw new Error(`let through ${git}`);
      },
      [
        'https://',
        'ssh://',
        'file://',
        'github:',
        'git@',
        'github.com',
        'a',
        'b',
        '/',
        '/',
        ':',
        '::',
        '@',
        '#',
        '?',
        '-',
        '.',
        '..',
        '.git',
        '/tree/',
        '/-/',
        '%',
        '%2e',
        ' ',
        '\n',
        '\\',
        '[',
        '~',
      ],
    ],
    'git output': [
      (input) => [
        parseRefs(input),
        parseTree(input),
        [sizeParser, contentParser].map((parser) => parser(() => {})(Buffer.from(input))),
      ],
      [
        oid,
        oid,
        '\t',
        '\n',
        '\0',
        ' ',
        'HEAD',
        'ref: ',
        'refs/heads/',
        'refs/tags/',
        '^{}',
        '100644 blob ',
        ' blob ',
        ' missing',
        '3',
        '99999999999999999999',
        '/',
        'x',
      ],
    ],
    'conflict markers': [
      (input) => [firstConflictLine(input), splitConflict(input, 'drop')],
      ['<<<<<<<', '=======', '>>>>>>>', '|||||||', '\n', '\n', '\n', '\r', ' ', '<', 'x'],
    ],
  };

  test.each(Object.entries(parsers))('%s', (_, [parse, pieces]) => {
    let seed = 1;
    const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
    const generated = Array.from({ length: 100_000 }, () =>
      Array.from({ length: below(14) }, () => pieces[below(pieces.length)]).join(''),
    );
    const crashes = [...generated, ...pieces.map((piece) => `${pieces[0]}${pieces[2]}${piece.repeat(20_000)}!`)].filter(
      (input) => {
        try {
          parse(input);
          return false;
        } catch (error) {
          return !(error instanceof SkillCentralError);
        }
      },
    );
    expect(crashes.slice(0, 5)).toEqual([]);
  });

  test('the scan gets through megabytes of near misses', () => {
    const files = ['| ', ' ', 'sh ', '| sh\n', '\u200d ', '\\u202', '---\n'].map((piece, n) => ({
      path: `${n}/SKILL.md`,
      bytes: Buffer.from(piece.repeat(300_000)),
    }));
    expect(scanFiles(files, '')).toEqual([]);
  });
});
