import { expect, test } from 'vitest';
import { applyPatch, createPatch, tryPatch } from '../../src/install/patches/format.ts';
import { madeOn, withHeader } from '../../src/install/patches/header.ts';
import { countMarkers, firstConflictLine, splitConflict } from '../../src/project/lock/conflict-markers.ts';
import { parseLockSides } from '../../src/project/lock/read-lock.ts';
import { defaultSourceName, parseRemote, remoteIdentity } from '../../src/project/remote-url.ts';
import { parseSkillMd } from '../../src/skill/formats/parse-skill-md.ts';
import { pathFault } from '../../src/skill/trees/safe-path.ts';
import { parseSpecifier } from '../../src/sources/specifier.ts';
import { fuzz } from '../support/fuzz.ts';

/** `npm run fuzz` gives each parser ten minutes. */
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const words = (text) => text.split(/\s+/);
const SPACES = [' ', '\t', '\n', '\n', '\r\n', '\0'];

const file = (path, text, executable = false) => ({ path, bytes: Buffer.from(text, 'latin1'), executable });
const BEFORE = [file('SKILL.md', 'a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\n'), file('old', 'x'), file('run', 'y\r\n')];
const AFTER = [
  file('SKILL.md', 'A\nb\nc\nd\ne\nf\ng\nh\ni\nj\nK'),
  file('é/n w', '\0\xff\n'),
  file('run', 'y\r\n', true),
];
const NAME = { file: 'a.patch', id: 'a' };
const PATCH = createPatch(BEFORE, AFTER);
const LOCK = `lockfileVersion: 1\nsources:\n  up:\n    request: {git: ../up}\n<<<<<<< HEAD\n    commit: ${'a'.repeat(40)}\n||||||| base\n=======\n    commit: ${'b'.repeat(40)}\n>>>>>>> other\n    skills: {}\n`;

const PARSERS = {
  'specifiers and URLs': {
    parse(input) {
      const spelling = parseSpecifier(input, () => false);
      if (spelling.git === undefined) return [spelling, parseRemote(input)];
      if (spelling.git.startsWith('-')) throw new Error(`let through ${spelling.git}`);
      return [spelling, remoteIdentity(spelling.git, '/'), defaultSourceName(spelling.git, '/')];
    },
    samples:
      words(`o/r/skills/a@^1 gitlab:g/s/r#main git@example.com:o/r.git ssh://git@[::1]:22/o/r ../up@v1 name file:///a/b
      https://github.com/o/r/tree/fix/a/skills/x?tab=readme#top https://raw.githubusercontent.com/o/r/refs/heads/main/a/SKILL.md
      https://gitlab.com/g/r/-/tags/v1?ref_type=tags https://org@dev.azure.com/org/p/_git/r?path=/skills/one&version=GTv1
      https://bitbucket.org/o/r/src/main/a https://git.example.com/projects/P/repos/r/browse/a?at=refs/heads/x
      https://codeberg.org/o/r/src/branch/main/a https://git.sr.ht/~o/r/tree/main/item/a`),
    pieces: [
      ...words(
        'https:// ssh:// file:// git+ github: git@ / : :: @ # ? & = - . .. .git /tree/ /-/ _git % %2e %2F %ff \\ [ ] ~ a 0',
      ),
      ...SPACES,
    ],
  },
  'front matter': {
    parse: (input) => parseSkillMd(input.replace(/\r\n?/g, '\n'), 'SKILL.md', 'a'),
    samples: [
      '---\nname: a\ndescription: Use when: x #1\nallowed-tools: Bash(git log:*), Read\nmetadata:\n  tags: [a, b]\n---\nBody\n',
      '<!-- c -->\n# t\n---\nName: "a\n b"\ndescription: >-\n  one\n  two\nx: &x {a: 1}\ny: *x\nargument-hint: [file]\n---\n',
    ],
    pieces: [
      ...words(`name description : " ' '' \\" # [ ] {{ } { | > - ? &a *a !! <<: --- ... __proto__ \\ <!-- --> ( ) , é`),
      ': ',
      '- ',
      ' #',
      ...SPACES,
    ],
  },
  patches: {
    parse(input) {
      const patch = Buffer.from(input, 'latin1');
      const origin = madeOn(patch);
      const files = applyPatch(BEFORE, patch, NAME);
      if (files.some(({ path }) => pathFault(path))) throw new Error('let through an unsafe path');
      return [
        origin,
        files.map(({ path, bytes }) => [path, bytes.length]),
        tryPatch(files, patch, NAME, 'undo')?.length,
      ];
    },
    samples: [PATCH, withHeader({ commit: 'a'.repeat(40), path: 'a', omit: ['b'], integrity: 'x' }, PATCH)].map(
      (patch) => patch.toString('latin1'),
    ),
    pieces: [
      'diff --git ',
      '--- ',
      '+++ ',
      '@@ -1 +1 @@\n',
      '@@ -0,0 +1 @@\n+x\n',
      '\\ No newline at end of file\n',
      'rename from ',
      'rename to ',
      'new mode ',
      'Index: ',
      ...words('a/ b/ /dev/null ../ " \\303 \\ + - , 0 9 99999999999 100755 @@ = { } [ a'),
      ...SPACES,
    ],
  },
  'conflict markers': {
    parse: (input) => [
      firstConflictLine(input),
      countMarkers(input),
      splitConflict(input, 'drop'),
      parseLockSides(input, 'lock'),
    ],
    samples: [LOCK, LOCK.replaceAll('\n', '\r\n'), '<<<<<<< a\n<<<<<<< b\nx\n=======\n>>>>>>> b\n=======\n>>>>>>> a\n'],
    pieces: [
      ...words('<<<<<<< ======= >>>>>>> ||||||| < = x : { } [ &a *a'),
      '\n=======\n',
      '\n<<<<<<<\n',
      '\n>>>>>>>\n',
      '\u2028',
      '\r',
      ...SPACES,
    ],
  },
};

test.each(Object.keys(PARSERS))(
  '%s: no input crashes or hangs the parser',
  { timeout: 120_000 + 2000 * SECONDS },
  (name) => {
    const { tried, failures } = fuzz(PARSERS[name], {
      inputs: 5000,
      seconds: SECONDS,
      seed: Number(process.env.FIRST_SEED ?? 1),
    });
    if (SECONDS) console.log(`${name}: ${tried} inputs`);
    expect(failures).toEqual([]);
  },
);
