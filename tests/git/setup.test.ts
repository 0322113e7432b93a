import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sandbox, skillsNamed } from '../support/sandbox.ts';

const URL = 'https://git.example.com/up';
const SSH = '#!/bin/sh\necho "$@" >> "$HOME/ssh.log"\nfor last; do :; done\nexec sh -c "$last"\n';

/** Serves a repository's files as they lie, which git calls the dumb protocol. */
async function serveFiles(repo, password = '') {
  repo.git('update-server-info');
  const server = http.createServer(({ url, headers }, response) => {
    const file = repo.path(`.git${url.replace(/^\/up|\?.*/g, '')}`);
    if (password && headers.authorization !== `Basic ${btoa(`me:${password}`)}`)
      response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end();
    else if (fs.existsSync(file)) response.end(fs.readFileSync(file));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/up`;
}

async function succeeds(project, ...args) {
  const { status, stderr } = await project.start(...args).done;
  expect(status, stderr).toBe(0);
}

describe("the user's git config", () => {
  /** Only the included file leads to the repository. Without it, git is refused the URL and asks no host. */
  function including(condition) {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a'), 'v1.0.0');
    world.home.write({ 'work.gitconfig': `[url "file://${world.root}/"]\ninsteadOf = https://git.example.com/\n` });
    world.home.append(
      '.gitconfig',
      `[protocol "https"]\nallow = never\n[includeIf "${condition}"]\npath = work.gitconfig\n`,
    );
    return { world, repo };
  }

  test.each(['gitdir:~/work/', 'gitdir/i:WORK/', 'hasconfig:remote.*.url:https://git.example.com/**'])(
    'includeIf %s applies, in a project that is a repository or not',
    (condition) => {
      const { world, repo } = including(condition);
      const project = world.project('home/work/project');
      project.ok('add', `${URL}@^1`);
      project.commit();
      repo.commit(skillsNamed('b'), 'v1.1.0');
      project.ok('update');
      expect(project.ids()).toEqual(['a', 'b']);
    },
  );

  test('includeIf gitdir does not apply to a project elsewhere', () => {
    including('gitdir:~/work/').world.project('home/play').fails('UNREACHABLE', 'add', URL);
  });

  test("the project's own repository has no say, even with the cache inside it", () => {
    const world = sandbox();
    world.fakeHosts();
    world.repo('up', skillsNamed('a'), 'v1.0.0');
    const project = world.project();
    project.commit();
    project.git('remote', 'add', 'source', '../nowhere');
    project.git('config', 'url.../nowhere.insteadOf', URL);
    project.env.SKILL_CENTRAL_CACHE = project.path('.ci-cache');
    project.ok('add', `${URL}@^1`);
    expect(project.ids()).toEqual(['a']);
  });

  test('global hooks do not run in the cache', () => {
    const world = sandbox();
    const repo = world.repo('up', skillsNamed('a'));
    const first = repo.git('rev-parse', 'HEAD');
    repo.commit(skillsNamed('b'));
    const hook = world.home.path('hooks/reference-transaction');
    world.home.write({ [hook]: { script: '#!/bin/sh\ntouch "$HOME/ran"\n' } });
    world.home.append(
      '.gitconfig',
      `[core]\nhooksPath = ~/hooks\n[hook "mine"]\nevent = reference-transaction\ncommand = ${hook}\n`,
    );
    world.project().ok('add', `${repo.url}#${first}`);
    expect(world.home.has('ran')).toBe(false);
  });

  test('an https URL that is rewritten to ssh may not prompt, and takes an included ssh command', () => {
    const world = sandbox();
    world.repo('up', skillsNamed('a'));
    world.home.write({ 'bin/ssh': { script: SSH }, 'work.gitconfig': '[core]\nsshCommand = ssh -i work\n' });
    world.home.append(
      '.gitconfig',
      `[url "git@host:${world.root}/"]\ninsteadOf = https://git.example.com/\n[includeIf "gitdir:~/work/"]\npath = work.gitconfig\n`,
    );
    const sshCalls = (name) => {
      const project = world.project(name);
      project.env.PATH = `${world.home.write({ 'ssh.log': '' }).path('bin')}:${process.env.PATH}`;
      project.ok('add', URL);
      return world.home.read('ssh.log').trim().split('\n');
    };
    for (const call of sshCalls('home/play')) expect(call).toContain('BatchMode=yes');
    for (const call of sshCalls('home/work/project')) expect(call).toMatch(/^-i work (?!.*Batch)/);
  });

  test('a slow credential helper is waited for, and a time-out says how to wait longer', async () => {
    const world = sandbox();
    const url = await serveFiles(world.repo('up', skillsNamed('a')), 'pw');
    const script = `#!/bin/sh
      [ "$1" = get ] || exit 0
      [ -e ~/signed-in ] || sleep 17
      touch ~/signed-in
      printf 'username=me\\npassword=pw\\n'`;
    world.home.git('config', '--global', 'credential.helper', world.home.write({ helper: { script } }).path('helper'));
    const hasty = world.project('hasty');
    hasty.env.SKILL_CENTRAL_GIT_TIMEOUT = '1';
    const { stderr } = await hasty.start('add', url).done;
    expect(stderr).toMatch(/credential helper.*hint: .*SKILL_CENTRAL_GIT_TIMEOUT/s);
    await succeeds(world.project(), 'add', url);
  });
});

test.each([
  ['loose', ['status']],
  ['packed', ['gc', '-q']],
])('a dumb HTTP server with %s objects serves add, update and an older pin', async (_, tidy) => {
  const world = sandbox();
  const repo = world.repo('up', skillsNamed('a'), 'v1.0.0');
  repo.git(...tidy);
  const url = await serveFiles(repo);
  const project = world.project();
  await succeeds(project, 'add', url);
  const teammate = world.teammate(project);
  repo.commit(skillsNamed('b'));
  repo.git(...tidy);
  repo.git('update-server-info');
  await succeeds(teammate, 'install');
  await succeeds(project, 'update');
  const pinned = world.project('pinned', 'pinned-home');
  await succeeds(pinned, 'add', `${url}@^1`);
  expect([teammate.ids(), project.ids(), pinned.ids()]).toEqual([['a'], ['a', 'b'], ['a']]);
});
