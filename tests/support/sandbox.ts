import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, onTestFinished } from 'vitest';

export const CHECKOUT = path.join(import.meta.dirname, '..', '..');
export const BINARY = path.join(CHECKOUT, 'dist', 'bin.cjs');

/** Root reads and deletes whatever a file's mode says, so as root the binary runs without those powers. */
const AS_ORDINARY_USER =
  process.getuid?.() === 0 ? ['/usr/bin/setpriv', '--bounding-set=-dac_override,-dac_read_search,-fowner'] : [];
export const [COMMAND, ...COMMAND_ARGS] = [...AS_ORDINARY_USER, process.execPath, BINARY];

export const skillMd = (name, body = `Text of ${name}.\n`, extra = '') =>
  `---\nname: ${name}\ndescription: About ${name}\n${extra}---\n${body}`;
export const promptYaml = (id, prompt = `Text of ${id}.`, extra = '') =>
  `id: ${id}\nname: ${id}\ndescription: About ${id}\ntype: prompt\nprompt: ${JSON.stringify(prompt)}\n${extra}`;
/** The files of a repository with these skills under `skills/`. */
export const skillsNamed = (...ids) => Object.fromEntries(ids.map((id) => [`skills/${id}/SKILL.md`, skillMd(id)]));

class Folder {
  constructor(dir, env) {
    [this.dir, this.env] = [dir, env];
    fs.mkdirSync(dir, { recursive: true });
  }

  path = (file) => path.resolve(this.dir, file);
  read = (file) => fs.readFileSync(this.path(file), 'utf8');
  has = (file) => fs.lstatSync(this.path(file), { throwIfNoEntry: false }) !== undefined;
  chmod = (file, mode) => fs.chmodSync(this.path(file), mode);
  append = (file, text) => fs.appendFileSync(this.path(file), text);
  replace = (file, from, to) => {
    const edited = this.read(file).replace(from, to);
    expect(edited).not.toBe(this.read(file));
    fs.writeFileSync(this.path(file), edited);
  };
  git = (...args) =>
    execFileSync('git', args, { cwd: this.dir, env: this.env, encoding: 'utf8', stdio: 'pipe' }).trim();

  /** A value is the content, `null` to delete, `{ link }` or `{ script }`. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const file = this.path(name);
      if (content === null || content.link || content.script) fs.rmSync(file, { recursive: true, force: true });
      if (content === null) continue;
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (typeof content.link === 'string') fs.symlinkSync(content.link, file);
      else fs.writeFileSync(file, content.script ?? content, { mode: content.script ? 0o755 : 0o644 });
    }
    return this;
  }

  commit(files = {}, tag = '') {
    this.write(files);
    if (!this.has('.git')) this.git('init', '-q');
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', 'change');
    if (tag) this.git('tag', '-f', '-a', '-m', tag, tag);
    return this.git('rev-parse', 'HEAD');
  }

  /** Every path below a folder, with its content. */
  snapshot(folder = '.') {
    const entries = [];
    const visit = (relative) => {
      for (const entry of fs.readdirSync(this.path(path.join(folder, relative)), { withFileTypes: true })) {
        const name = path.posix.join(relative, entry.name);
        const file = this.path(path.join(folder, name));
        if (entry.name === '.git' || entry.name === '.receipt.json') continue;
        entries.push([
          name,
          entry.isFile()
            ? `${fs.statSync(file).mode & 0o100} ${fs.readFileSync(file, 'latin1')}`
            : entry.isSymbolicLink()
              ? fs.readlinkSync(file)
              : '/',
        ]);
        if (entry.isDirectory()) visit(name);
      }
    };
    visit('');
    return Object.fromEntries(entries);
  }
}

class Project extends Folder {
  binary = BINARY;

  run(...args) {
    const { status, stdout, stderr } = spawnSync(COMMAND, [...COMMAND_ARGS.with(-1, this.binary), ...args], {
      cwd: this.dir,
      env: this.env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    return { status, stdout, stderr };
  }

  /** For tests that must go on meanwhile. */
  start(...args) {
    const child = spawn(COMMAND, [...COMMAND_ARGS, ...args], { cwd: this.dir, env: this.env });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) child[stream].on('data', (chunk) => (output[stream] += chunk));
    onTestFinished(() => void child.kill('SIGKILL'));
    return {
      child,
      output,
      done: new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output }))),
    };
  }

  /** Expects success, and gives all that was printed. */
  ok(...args) {
    const { status, stdout, stderr } = this.run(...args);
    expect(status, `${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
    return stdout + stderr;
  }

  json = (...args) => JSON.parse(this.run(...args, '--json').stdout);

  /** Expects this error, exit 1, and a project as it was. Gives the message and the hint. */
  fails(code, ...args) {
    const before = this.snapshot();
    const { status, stdout, stderr } = this.run(...args, '--json');
    expect({ status, code: JSON.parse(stdout).error?.code }, stdout + stderr).toEqual({ status: 1, code });
    expect(this.snapshot()).toEqual(before);
    return stderr;
  }

  skills = () => Object.fromEntries(this.json('list').skills.map((skill) => [skill.id, skill]));
  ids = () => Object.keys(this.skills());
  lock = () => load(this.read('skill-central.lock'));
  config = () => load(this.read('skill-central.yaml'));
  fileOf = (id, file = 'SKILL.md') => path.join(this.skills()[id].location, file);
  findings = (...args) => this.json('doctor', ...args).findings;
  codes = (...args) =>
    this.findings(...args)
      .filter(({ severity }) => severity !== 'info')
      .map(({ code }) => code);
}

/** A temporary world of repositories, projects and homes, gone when the test ends. */
export function sandbox() {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'skill-central-test-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  const folder = (name) => new Folder(path.join(root, name), envOf('home'));
  function envOf(homeName) {
    const home = path.join(root, homeName);
    if (!fs.existsSync(home))
      new Folder(home).write({
        '.gitconfig': '[user]\nname = t\nemail = t@example.com\n[init]\ndefaultBranch = main\n',
      });
    return {
      PATH: process.env.PATH,
      SystemRoot: process.env.SystemRoot,
      HOME: home,
      USERPROFILE: home,
      GIT_CONFIG_NOSYSTEM: '1',
      SKILL_CENTRAL_CACHE: path.join(home, 'cache'),
    };
  }
  const project = (name = 'project', home = 'home') => new Project(path.join(root, name), envOf(home));
  return {
    root,
    folder,
    project,
    home: folder('home'),

    repo(name, files, tag = '') {
      const repo = Object.assign(folder(name), { url: `../${name}` });
      repo.commit(files, tag);
      repo.git('config', 'uploadpack.allowFilter', 'true');
      return repo;
    },

    /** Someone else, with an empty cache and only what `from` would commit. */
    teammate(from, name = 'teammate') {
      fs.cpSync(from.dir, path.join(root, name), {
        recursive: true,
        filter: (file) => !/[/\\](\.cache|\.git|\.agents|\.claude)$/.test(file),
      });
      return project(name, `${name}-home`);
    },

    /** Makes `https://github.com/<x>` and `https://git.example.com/<x>` mean `<root>/<x>`. */
    fakeHosts(home = 'home') {
      envOf(home);
      folder(home).append(
        '.gitconfig',
        `[url "file://${root}/"]\ninsteadOf = https://github.com/\ninsteadOf = https://git.example.com/\n`,
      );
    },

    /** Records the git commands that a project runs from now on. */
    spyOnGit(target) {
      const log = path.join(root, `git-${Math.random()}.log`);
      fs.writeFileSync(log, '');
      target.env = { ...target.env, GIT_TRACE: log };
      return () => [...fs.readFileSync(log, 'utf8').matchAll(/built-in: git (\S+)/g)].map((match) => match[1]);
    },
  };
}
