// Installs the committed code outside the checkout, in each way that the docs offer, and uses it there.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const checkout = path.join(import.meta.dirname, '..');
const root = fs.mkdtempSync(path.join(os.tmpdir(), 'skill-central-package-'));
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));
const gitUrl = `git+file://${checkout}`;

/** It compiles only if the published types reject each of these lines. */
const MISUSE = `import { install, update, why } from 'skill-central';
// @ts-expect-error
await install({ frozen: 1 });
// @ts-expect-error
await update('a', { lastest: true });
// @ts-expect-error
(await why('a', { global: true })).winner.layerCause.by === 'luck';
`;

function folder(name) {
  fs.mkdirSync(path.join(root, name), { recursive: true });
  return path.join(root, name);
}

const read = (file) => fs.readFileSync(path.join(checkout, file), 'utf8');
const codeBlocks = (file, language) =>
  [...read(file).matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]);
const sh = (script, cwd, env) => execFileSync('bash', ['-euc', script], { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** npm keeps this machine's settings and cache, but not those of the `npm run` around us. */
function npmEnv(prefix) {
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_(cache|userconfig|registry)$)/i.test(name),
  );
  return { ...Object.fromEntries(outer), npm_config_prefix: prefix, npm_config_prefer_offline: 'true' };
}

/** A user with a home of their own, for whom GitHub is a folder. */
function userEnv(prefix) {
  const home = fs.mkdtempSync(path.join(root, 'home-'));
  fs.writeFileSync(
    path.join(home, '.gitconfig'),
    `[user]\nname = t\nemail = t@example.com\n[url "file://${root}/"]\ninsteadOf = https://github.com/\n`,
  );
  return { HOME: home, PATH: [path.join(prefix, 'bin'), path.dirname(process.execPath), '/usr/bin', '/bin'].join(':') };
}

function publishStandIn() {
  const upstream = folder('obra/superpowers.git');
  for (const id of ['brainstorming', 'systematic-debugging']) {
    fs.writeFileSync(
      path.join(folder(`obra/superpowers.git/skills/${id}`), 'SKILL.md'),
      `---\nname: ${id}\ndescription: For a test that fails\n---\nText\n`,
    );
  }
  sh('git init -q && git add . && git commit -qm one && git tag v4.0.0', upstream, userEnv(root));
}

function followQuickStart(prefix) {
  const [project, env] = [fs.mkdtempSync(path.join(root, 'project-')), userEnv(prefix)];
  sh(['git init -q', ...codeBlocks('docs/quick-start.md', 'sh')].join('\n'), project, env);
  assert.match(
    sh(`echo '{"jsonrpc":"2.0","id":1,"method":"prompts/list"}' | skill-central mcp`, project, env),
    /brainstorming/,
  );
  return project;
}

/** With no Docker engine at hand, runs the RUN and CMD lines. Returns the tarball that they packed. */
async function followDockerfile(prefix) {
  const dockerfile = read('Dockerfile');
  const source = folder('src');
  sh(`git -C "${checkout}" archive HEAD | tar -x`, source, process.env);
  for (const [, step] of dockerfile.matchAll(/^RUN (.*)/gm))
    sh(step.replace('/tmp/', `${source}/`), source, npmEnv(prefix));

  const [command, ...args] = JSON.parse(
    /^CMD (.*)/m.exec(dockerfile)[1].replace('0.0.0.0', '127.0.0.1').replace('8000', '0'),
  );
  const server = spawn(command, args, {
    cwd: followQuickStart(prefix),
    env: { ...userEnv(prefix), SKILL_CENTRAL_TOKEN: 'token' },
  });
  try {
    const [url] = /http:\S+/.exec(await once(server.stderr, 'data'));
    const headers = {
      authorization: 'Bearer token',
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body: '{"jsonrpc":"2.0","id":1,"method":"prompts/list"}',
    });
    assert.match(await response.text(), /brainstorming/);
  } finally {
    server.kill();
  }
  return path.join(
    source,
    fs.readdirSync(source).find((file) => file.endsWith('.tgz')),
  );
}

/** It may fail, but then with the command that works, and with no broken link left behind. */
function installFromGit(prefix) {
  const { status, stderr } = spawnSync('npm', ['install', '--global', gitUrl], {
    cwd: root,
    env: npmEnv(prefix),
    encoding: 'utf8',
  });
  if (status !== 0) {
    assert.equal(fs.lstatSync(path.join(prefix, 'bin', 'skill-central'), { throwIfNoEntry: false }), undefined);
    const [advice] = /npm install -g .*npm pack.*/.exec(stderr) ?? assert.fail(stderr);
    sh(advice.replace('<the same git URL>', gitUrl), folder('packed'), npmEnv(prefix));
  }
  followQuickStart(prefix);
}

function useLibrary(tarball) {
  const consumer = folder('consumer');
  fs.writeFileSync(path.join(consumer, 'package.json'), '{ "type": "module" }');
  sh(`npm install "${tarball}" @types/node@20`, consumer, npmEnv(root));
  const examples = codeBlocks('docs/library.md', 'ts');
  const files = { catalog: examples[0], update: examples[1], ci: examples[2], server: examples[3], misuse: MISUSE };
  for (const [name, code] of Object.entries(files)) fs.writeFileSync(path.join(consumer, `${name}.ts`), code);
  const tsc = `"${checkout}/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --types node *.ts`;
  sh(tsc, consumer, process.env);
  const env = userEnv(root);
  assert.match(sh('node catalog.js', consumer, env), /^Text/);
  assert.match(sh('node update.js', consumer, env), /^obra-superpowers current/);
  assert.match(sh('node ci.js', consumer, env), /^0 errors/);
  fs.cpSync(folder('obra/superpowers.git/skills'), path.join(consumer, 'skills'), { recursive: true });
  assert.match(
    sh(`(echo '{"jsonrpc":"2.0","id":1,"method":"tools/list"}'; sleep 2) | node server.js`, consumer, userEnv(root)),
    /systematic-debugging/,
  );
}

publishStandIn();
const tarball = await followDockerfile(folder('from-tarball'));
console.log("ok: the tarball, the quick start and the Dockerfile's steps");
installFromGit(folder('from-git'));
console.log('ok: the install from git');
useLibrary(tarball);
console.log('ok: the library, from TypeScript');
