import { describe, expect, test } from 'vitest';
import { parseRemote } from '../../src/project/remote-url.ts';
import { parseSpecifier } from '../../src/sources/specifier.ts';
import { sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const GITHUB = 'https://github.com/o/r';
const GITLAB = 'https://gitlab.com/g/sub/r';
const AZURE = 'https://org@dev.azure.com/org/p/_git/r';
const BITBUCKET = 'https://bitbucket.org/o/r';
const SERVER = 'https://git.example.com/projects/KEY/repos/r';
const CODEBERG = 'https://codeberg.org/o/r';
const SOURCEHUT = 'https://git.sr.ht/~o/r';
const CLONE_URLS = [
  `${GITHUB}.git`,
  `${GITLAB}.git`,
  AZURE,
  BITBUCKET,
  'https://git.example.com/scm/key/r.git',
  CODEBERG,
  SOURCEHUT,
];

const parse = (typed) => parseSpecifier(typed, () => false);

/** Every clone URL above leads to one local repository, and git may use no other. */
function hosted() {
  const world = sandbox();
  const repo = world.repo('up', skillsNamed('one', 'two'), 'v1');
  const first = repo.git('rev-parse', 'HEAD');
  for (const ref of ['tag both', 'tag pkg@1', 'branch fix/a']) repo.git(...ref.split(' '));
  repo.commit({ 'skills/one/SKILL.md': skillMd('one', 'Changed\n') });
  repo.git('branch', 'both');
  const rewrites = CLONE_URLS.map((url) => `insteadOf = ${url}\n`).join('');
  world.home.append('.gitconfig', `[protocol "https"]\nallow = never\n[url "file://${repo.dir}"]\n${rewrites}`);
  return { world, first, project: world.project() };
}

describe('a browser URL', () => {
  test.each([
    [`${GITHUB}?tab=readme-ov-file#install`, undefined, undefined],
    [`${GITHUB}/raw/main/skills/one/SKILL.md`, undefined, 'skills/one'],
    [`${GITHUB}/raw/refs/heads/both/skills/one/SKILL.md`, 'refs/heads/both', 'skills/one'],
    [`${GITHUB}/releases/tag/pkg@1`, 'pkg@1', undefined],
    [`${GITHUB}/commit/<first>?diff=split`, '<first>', undefined],
    [`${GITLAB}/-/tags/v1`, 'v1', undefined],
    [`${GITLAB}/-/tree/both/skills/one?ref_type=heads`, 'refs/heads/both', 'skills/one'],
    [`${GITLAB}/-/tree/both/skills/one?ref_type=tags`, 'both', 'skills/one'],
    [AZURE, undefined, undefined],
    [`${AZURE}?path=/skills/one&version=GTv1`, 'v1', 'skills/one'],
    [`${AZURE}?version=GBfix%2Fa&path=%2Fskills%2Fone%2FSKILL.md&_a=preview`, 'fix/a', 'skills/one'],
    [`${AZURE}?version=GC<first>&path=/`, '<first>', undefined],
    [`${BITBUCKET}/src/<first>/skills/one/?at=fix%2Fa`, '<first>', 'skills/one'],
    [`${SERVER}/browse/skills/one?at=refs%2Ftags%2Fv1`, 'v1', 'skills/one'],
    [`${CODEBERG}/src/branch/fix/a/skills/one`, 'fix/a', 'skills/one'],
    [`${SOURCEHUT}/tree/fix/a/item/skills/one`, 'fix/a', 'skills/one'],
  ])('%s installs what the page showed', (url, ref, path) => {
    const { first, project } = hosted();
    project.ok('add', url.replace('<first>', first));
    const [source] = Object.values(project.config().sources);
    expect(source).toEqual({ git: expect.toBeOneOf(CLONE_URLS), ref: ref?.replace('<first>', first), path });
    expect(project.ids()).toEqual(path ? ['one'] : ['one', 'two']);
    expect(project.ok('show', 'one').includes('Changed')).toBe([undefined, 'refs/heads/both'].includes(ref));
  });

  test.each([
    [`${GITHUB}/blame/v1/a/SKILL.md`, `${GITHUB}.git`, 'v1/a/SKILL.md'],
    [`${GITHUB}/tree/main/packages/@scope/a`, `${GITHUB}.git`, 'main/packages/@scope/a'],
    [`${GITHUB}/raw/branch/a`, `${GITHUB}.git`, 'branch/a'],
    ['https://raw.githubusercontent.com/o/r/refs/tags/v1/a', `${GITHUB}.git`, 'refs/tags/v1/a'],
    ['https://h.example/bb/scm/raw/r.git', 'https://h.example/bb/scm/raw/r.git'],
    ['o/r/commits/a', `${GITHUB}.git`, undefined, 'commits/a'],
    [`${GITLAB}/-/commit/abc1234`, `${GITLAB}.git`, 'abc1234'],
    [`${GITLAB}/-/releases/v1`, `${GITLAB}.git`, 'v1'],
    [`${GITLAB}/-/raw/v1/a?inline=false`, `${GITLAB}.git`, 'v1/a'],
    [`${AZURE}/commit/abc1234?refName=refs/heads/main&path=/a`, AZURE, 'abc1234', 'a'],
    [
      'https://o.visualstudio.com/My%20P/_git/r?path=/a b',
      'https://o.visualstudio.com/My%20P/_git/r',
      undefined,
      'a b',
    ],
    [`${BITBUCKET}/src`, BITBUCKET],
    [`${BITBUCKET}/commits/abc1234`, BITBUCKET, 'abc1234'],
    [`${BITBUCKET}/commits/tag/v1`, BITBUCKET, 'refs/tags/v1'],
    [`${BITBUCKET}/branch/fix/a`, BITBUCKET, 'refs/heads/fix/a'],
    [SERVER, 'https://git.example.com/scm/key/r.git'],
    [`${SERVER}/commits/abc1234`, 'https://git.example.com/scm/key/r.git', 'abc1234'],
    ['https://h.example/bb/users/me/repos/r/raw/a?at=v1', 'https://h.example/bb/scm/~me/r.git', 'v1', 'a'],
    [`${CODEBERG}/raw/tag/v1/a`, CODEBERG, 'refs/tags/v1/a'],
    [`${CODEBERG}/src/commit/abc1234/a?display=source#L1`, CODEBERG, 'abc1234/a'],
    [`${CODEBERG}/releases/tag/v1`, CODEBERG, 'refs/tags/v1'],
    [`${SOURCEHUT}/tree`, SOURCEHUT],
    [`${SOURCEHUT}/tree/v1/item/`, SOURCEHUT, 'v1'],
    [`${SOURCEHUT}/refs/v1`, SOURCEHUT, 'v1'],
    [`${SOURCEHUT}/blob/v1/a`, SOURCEHUT, 'v1/a'],
    ['https://h.example/a/b/c/+/refs/heads/main/d', 'https://h.example/a/b/c', 'refs/heads/main/d'],
  ])('%s is read', (url, git, name, path) => {
    const { shown, ...spelling } = parse(url);
    expect([spelling.git, shown?.name, spelling.path, spelling.at]).toEqual([git, name, path, undefined]);
  });

  test.each([
    [`${GITHUB}?ref=v1`, '`?ref=`'],
    [`${GITHUB}/pull/12/files`, '`pull/12/files`'],
    [`${GITHUB}/raw/main/skills/one/SKILL.md?token=s3cret`, '`?token=`'],
    [`${GITHUB}?s3cret`, 'the part after `?`'],
    [`${GITLAB}/-/merge_requests/1`, '`merge_requests/1`'],
    [`${GITLAB}/-/tree/main?ref_type=heads@v1`, '`?ref_type=`'],
    [`${GITHUB}?tab=readme@v1`, '`?tab=`'],
    [`${AZURE}?version=v1`, '`?version=`'],
    [`${AZURE}?path=/skills/one&path=/skills/two`, '`?path=`'],
    [`${AZURE}?path=/../x`, '`..`'],
    [`${SERVER}/pull-requests/1`, '`pull-requests/1`'],
    [`${CODEBERG}/pulls/1`, '`pulls/1`'],
  ])('%s is refused, and the hint leads out', (url, part) => {
    const { project } = hosted();
    const said = project.fails('BAD_SOURCE', 'add', url);
    expect([said.includes(part), said.includes('s3cret')]).toEqual([true, false]);
    project.ok('add', `${/hint: add (\S+),/.exec(said)[1]}#v1`, '--skill', 'skills/one');
    expect(project.ids()).toEqual(['one']);
  });

  test('says that an anchor picks no version, and never falls back from a ref that is not there', () => {
    const { project } = hosted();
    project.fails('UNKNOWN_REF', 'add', `${AZURE}?version=GTfix/a`);
    project.fails('UNKNOWN_REF', 'add', `${AZURE}?version=GTv1/skills`);
    project.fails('UNKNOWN_REF', 'add', `${GITHUB}/tree/main@v1`);
    expect(project.ok('add', `${GITHUB}/tree/main/skills#v1`)).toContain('picks no version');
  });
});

describe('a user name in an https URL', () => {
  test('is stored, and installs for a teammate', () => {
    const { world, project } = hosted();
    project.ok('add', AZURE);
    expect(project.config().sources).toEqual({ 'p-r': { git: AZURE } });
    const teammate = world.teammate(project);
    world.folder('teammate-home').write({ '.gitconfig': world.home.read('.gitconfig') });
    teammate.ok('install');
    expect(teammate.ids()).toEqual(['one', 'two']);
  });

  test.each(['alice', 'jane.doe', 'JaneDoe', 'bob_1984', 'jane%40example.com', 'Contoso-R2D2-Engineering-Org'])(
    '%s is a name',
    (user) => {
      const url = `https://${user}@h.example/Contoso-R2D2-Engineering-Org/r`;
      expect(parse(url).git).toBe(url);
    },
  );

  test.each([
    `ghp_${'s3cret'.repeat(6)}`,
    'glpat-secretsecretsecretse',
    'secret'.repeat(9),
    '5ec2e7'.repeat(7),
    'sEcREtXy',
    'org:secret',
    'org%3Asecret',
    'sec?ret',
    'sec#ret',
    'org:sec?ret',
    'org:sec#ret',
    'org:sec/r?et',
    'org:sec/r#et',
  ])('%s is refused without being printed', (user) => {
    const url = `https://${user}@dev.azure.com/org/p/_git/r`;
    for (const attempt of [() => parseRemote(url), () => parse(url), () => parse(`${url}?path=/a`)])
      expect(attempt).toThrow(/^a source URL holds credentials, which would end up in the config$/);
  });
});

test.each([
  ['https://', '@', '/'],
  ['https://h.example/', 'a/-/', '\u2028'],
  ['https://git.sr.ht/~o/r/tree/', 'a/item/', '\u2028'],
  ['o/r', '/@', '/'],
  ['', 'a.', '!'],
])('%j, then %j over and over, is answered at once', (start, repeated, end) => {
  const began = performance.now();
  for (const length of [4000, 1_000_000]) {
    for (const read of [parse, parseRemote]) {
      try {
        read(start + repeated.repeat(length / repeated.length) + end);
      } catch (error) {
        expect(error.code).toBe('BAD_SOURCE');
      }
    }
  }
  expect(performance.now() - began).toBeLessThan(2000);
});
