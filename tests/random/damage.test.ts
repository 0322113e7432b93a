/**
 * Damages one file that we wrote, runs one command, and follows each hint as a person would. The model is the same
 * project with no damage: both must give the same answer, and end with the same files.
 */
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { connect } from '../support/mcp.ts';
import { seeded } from '../support/random.ts';
import { CHECKOUT, promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

/** `npm run soak` tries every command on every damage; by default each file gets one of each. */
const TRIES_ALL = process.env.EVERY_DAMAGE === '1';
const LINES = Array.from({ length: 30 }, (_, n) => `This is line ${n} of the skill.\n`).join('');
const CACHE = 'project/.skills/.cache';
const GIT = 'home/cache/git-v1/[^/]+';

/** Each kind of file, as a pattern of paths. Skills in layers are left out: once written, they are their author's. */
const FILES = {
  config: 'project/skill-central.yaml',
  lock: 'project/skill-central.lock',
  patch: 'project/.skills/.patches/up/a.patch',
  "patches' attributes": 'project/.skills/.patches/.gitattributes',
  receipt: `${CACHE}/.receipt.json`,
  "cache's ignore file": `${CACHE}/.gitignore`,
  'patched skill': `${CACHE}/02-workflows/a/SKILL.md`,
  "skill's other file": `${CACHE}/02-workflows/a/notes.md`,
  'plain skill': `${CACHE}/02-workflows/(b|renamed|prompt)/.*`,
  'native list': 'project/.agents/skills/.gitignore',
  'native copy': 'project/.agents/skills/(renamed|prompt)/SKILL.md',
  "client's config": 'project/.codex/config.toml',
  "user's config": 'home/.skill-central/config.yaml',
  "user's lock": 'home/.skill-central/skill-central.lock',
  "user's installs": 'home/.skill-central/.skills/.cache/.*',
  'git packs': `${GIT}/objects/pack/.*.pack`,
  'git pack indexes': `${GIT}/objects/pack/.*.(idx|rev|promisor)`,
  'git pins': `${GIT}/refs/.*`,
  "git's other files": `${GIT}/[^/]+`,
  indexes: 'home/cache/index-v1/.*',
  'code cache': 'package/dist/.code-cache/.*',
};

const rewrite = (change) => (file) => {
  const [bytes, { mode }] = [fs.readFileSync(file), fs.statSync(file)];
  fs.chmodSync(file, 0o600);
  fs.writeFileSync(file, change(bytes));
  fs.chmodSync(file, mode);
};
const DAMAGES = {
  empty: rewrite(() => ''),
  // Within a line, since a text that ends between two lines is a person's edit.
  'cut short': rewrite((bytes) =>
    bytes.subarray(
      0,
      bytes.findLastIndex((byte, at) => at < 0.7 * bytes.length && byte !== 10 && bytes[at - 1] !== 10),
    ),
  ),
  zeroed: rewrite((bytes) =>
    bytes.fill(0, bytes.length >> 2, Math.min((bytes.length >> 2) + 4096, (bytes.length >> 1) + 1)),
  ),
  unreadable: (file) => fs.chmodSync(file, 0),
};

const pick = (items, ...keys) => items.map((item) => keys.map((key) => item[key]));
/** Each command, with the part of its answer that must be right. */
const COMMANDS = {
  install: () => {},
  'install --frozen': () => {},
  update: () => {},
  'add ../other': () => {},
  'remove b': () => {},
  'patch a': () => {},
  'patch --drop a': () => {},
  import: () => {},
  init: () => {},
  'new mine': () => {},
  'connect codex --native': () => {},
  'doctor --fix': ({ findings }) =>
    pick(
      findings.filter(({ severity }) => severity === 'error'),
      'code',
    ),
  outdated: ({ sources }) => pick(sources, 'name', 'state', 'wanted'),
  list: ({ skills }) => pick(skills, 'id', 'description', 'source'),
  'search line': ({ results }) => pick(results, 'id', 'score'),
  'show a': ({ text, resources }) => [text, resources],
  'why a': ({ winner }) => winner.commit,
  board: ({ sources }) => pick(sources, 'name', 'commit', 'skills'),
  'validate .skills': ({ checked }) => checked,
  'cache clean': () => {},
  mcp: ({ text }) => text,
};

/** What a person does for a hint that is more than a command. */
const ADVICE = [
  [/permission|readable/i, ({ files }) => files.forEach((file) => fs.existsSync(file) && fs.chmodSync(file, 0o644))],
  [/restore it from git|fix the (syntax|file)|correct it/, ({ restore }) => restore()],
  [/^delete it|or delete it/, ({ project, places }) => places.forEach((place) => project.write({ [place]: null }))],
];

function setUp() {
  const world = sandbox();
  const files = {
    ...skillsNamed('b', 'c'),
    'skills/a/SKILL.md': skillMd('a', LINES),
    'skills/a/notes.md': LINES,
    'prompt.yaml': promptYaml('prompt'),
  };
  const repo = world.repo('up', files);
  for (const name of ['other', 'personal', 'imported']) world.repo(name, skillsNamed(name));
  for (const part of ['dist/bin.cjs', 'dist/cli', 'registry'])
    fs.cpSync(`${CHECKOUT}/${part}`, `${world.root}/package/${part}`, { recursive: true });
  const project = Object.assign(world.project(), { binary: `${world.root}/package/dist/bin.cjs` });
  project.ok('add', repo.url, '--rename', 'c=renamed');
  project.ok('add', '../personal', '--global');
  project.ok('connect', 'codex', '--native');
  for (const line of [3, 25])
    project.replace(`../${CACHE}/02-workflows/a/SKILL.md`, `line ${line} `, `patched line ${line} `);
  project.ok('patch', 'a');
  project.write({
    '.skills/01-global/own.yaml': promptYaml('own'),
    'agents.toml': '[[skills]]\nname = "imported"\nsource = "../imported"\n',
  });
  project.commit();
  for (const command of ['search', 'list', 'install']) project.ok(command);
  repo.commit({ 'skills/a/SKILL.md': skillMd('a', LINES.replace('line 14 ', 'new line 14 ')) });

  const folders = ['project', 'home', 'package/dist/.code-cache'];
  const copy = (from, to) => {
    for (const folder of folders) {
      fs.rmSync(path.join(to, folder), { recursive: true, force: true });
      fs.cpSync(path.join(from, folder), path.join(to, folder), { recursive: true, verbatimSymlinks: true });
    }
  };
  copy(world.root, `${world.root}/saved`);
  const reset = () => {
    copy(`${world.root}/saved`, world.root);
    // A copy has other stamps, and the indexes must be in use for their damage to count.
    project.ok('search');
  };
  return { world, project, reset };
}

/** Runs a command, and gives its answer and whatever it complained of. */
async function attempt(project, command) {
  if (command === 'mcp') {
    const client = await connect(project);
    const [{ tools }, { isError, text }] = [await client.listTools(), await client.call('load_skill', { id: 'a' })];
    await client.close();
    expect(tools.length).toBeGreaterThan(2);
    return {
      answer: { text },
      complaints: isError || text.includes('edited by hand') ? [{ hint: '`skill-central doctor`' }] : [],
    };
  }
  const { status, stdout, stderr } = project.run(...command.split(' '), '--json');
  expect([0, 1], `${command}\n${stderr}`).toContain(status);
  expect(stderr).not.toMatch(/\[INTERNAL\]|\n\s+at /);
  const answer = JSON.parse(stdout);
  const printed = [...stderr.matchAll(/^(?:error|warning): ([^]*?)^hint: (.*)/gm)].map(([, message, hint]) => ({
    message,
    hint,
  }));
  const listed = [answer.findings ?? [], answer.sources?.flatMap(({ problems = [] }) => problems) ?? []].flat();
  const complaints = [...printed, ...listed.filter(({ severity }) => severity !== 'info')].filter(
    ({ message, code }) => !/NOT_ON_PATH|CANNOT_START|DAMAGED/.test(`${code} ${message}`),
  );
  // These say in their answer that something is off, and `install` says what.
  const isMarked =
    /"edited": true|"state": "[^"]*(edited|not installed|config changed|not locked)/.test(stdout) || answer.failed;
  if (isMarked) complaints.push({ hint: '`skill-central install`, `skill-central install --global`' });
  if (status !== 0) expect(complaints, stdout).not.toEqual([]);
  return { answer, complaints, status };
}

/** Follows hints until the command has no complaint. One that has done its job is not run again. */
async function followHints(context, command, log, depth = 0) {
  for (let round = 0; round < 5 && depth < 4; round++) {
    const { answer, complaints, status } = await attempt(context.project, command);
    log.push(`${' '.repeat(depth)}${command}: ${JSON.stringify(complaints[0]) ?? 'ok'}`);
    if (complaints.length === 0) return answer;
    const [{ message = '', hint }] = complaints;
    const advice = ADVICE.find(([pattern]) => pattern.test(hint))?.[1];
    const named = [...hint.matchAll(/`skill-central ([^`]+)`/g)].map(([, words]) => words);
    const [next] = named;
    const option = /^drop them too with `(--force)`/.exec(hint)?.[1];
    if (option) return followHints(context, `${command} ${option}`, log, depth + 1);
    expect(advice ?? next, `no way to follow: ${hint}`).toBeDefined();
    advice?.({
      ...context,
      places: message.match(/(?<=^(warning: )?)[^\s:]+(?=:)/gm)?.filter((place) => place !== 'warning'),
    });
    // Where a hint offers a choice, the first way is taken.
    const steps = /restore it from git/.test(hint) ? [] : /\bor\b/.test(hint) ? named.slice(0, 1) : named;
    for (const step of steps.filter((one) => one !== command)) await followHints(context, step, log, depth + 1);
    if (/^(remove|new)/.test(command) && (status === 0 || /only the native folders/.test(hint))) return answer;
  }
  throw new Error(`the hints go round in a circle:\n${log.join('\n')}`);
}

/** What must be the same in the end: all that people commit, and all that agents read. */
async function outcome(context, command, log) {
  const { project, world } = context;
  const answer = COMMANDS[command](await followHints(context, command, log));
  for (const last of ['install', 'install --global', 'doctor']) await followHints(context, last, log);
  // A damaged file that no command had reason to read may stay as it is.
  if (context.mayStay) context.restore();
  const files = { ...project.snapshot(), ...world.home.snapshot('.skill-central') };
  return { ...files, answer, untracked: project.git('status', '--porcelain') };
}

test.each(Object.keys(FILES))(
  'damage to the %s costs nothing',
  { timeout: TRIES_ALL ? 3_600_000 : 120_000 },
  async (kind) => {
    const { world, project, reset } = setUp();
    const random = seeded(kind.length * 7919 + kind.charCodeAt(0));
    const all = Object.keys(COMMANDS).flatMap((command) => Object.keys(DAMAGES).map((damage) => [command, damage]));
    const models = new Map();
    for (const [command, damage] of TRIES_ALL ? all : [random.pick(all)]) {
      if (!models.has(command)) {
        reset();
        models.set(command, await outcome({ project, world }, command, []));
      }
      reset();
      const files = fs
        .readdirSync(world.root, { recursive: true, withFileTypes: true })
        .flatMap((entry) => (entry.isFile() ? path.join(entry.parentPath, entry.name) : []))
        .filter((file) => new RegExp(`^${FILES[kind]}$`).test(path.relative(world.root, file)));
      expect(files).not.toEqual([]);
      const whole = files.map((file) => fs.readFileSync(file));
      files.forEach(DAMAGES[damage]);
      const restore = () =>
        world.home
          .write(Object.fromEntries(files.map((file) => [file, null])))
          .write(Object.fromEntries(files.map((file, at) => [file, whole[at]])));

      const log = [`${damage}, then ${command}`];
      const context = { project, world, files, restore, mayStay: /attributes|client/.test(kind) };
      const result = await outcome(context, command, log).catch((error) => ({ error: error.message }));
      const model = models.get(command);
      const keys = result.error ? ['error'] : Object.keys({ ...model, ...result });
      const differing = keys.filter((key) => !isDeepStrictEqual(result[key], model[key]));
      expect
        .soft(
          differing.map((key) => [key, result[key]]),
          log.join('\n'),
        )
        .toEqual([]);
    }
  },
);
