import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/mcp.ts';
import { sandbox, skillsNamed } from '../support/sandbox.ts';

describe('sources', () => {
  test.each([
    'ext::sh -c touch% pwned',
    '--upload-pack=touch pwned',
    'ssh://-oProxyCommand=x/y',
    'https://user:s3cret@git.example.com/a',
    'https://s3cret@git.example.com/a',
    'https://user:s3/s3cret@git.example.com/a',
  ])('%j is refused, typed or in the config', (source) => {
    const world = sandbox();
    world.fakeHosts();
    const project = world.project();
    const calls = world.spyOnGit(project);
    const typed = project.run('add', '--', source);
    expect([typed.status, typed.stderr]).toEqual([1, expect.stringContaining('BAD_SOURCE')]);
    project.write({ 'skill-central.yaml': `sources:\n  x: { git: ${JSON.stringify(source)} }\n` });
    const configured = project.fails('BAD_SOURCE', 'install');
    const shown = ['board', 'doctor'].map((command) => project.run(command, '--json').stdout);
    expect([typed.stderr, configured, ...shown, JSON.stringify(world.home.snapshot())].join()).not.toContain('s3cret');
    expect(calls()).toEqual([]);
  });

  test('DEBUG=* does not print the environment', () => {
    const world = sandbox();
    const { url } = world.repo('team', skillsNamed('a'));
    const project = world.project();
    project.env = { ...project.env, DEBUG: '*', DEPLOY_TOKEN: 's3cret' };
    expect(project.ok('add', url)).not.toContain('s3cret');
  });

  test('policy.allow stops a fetch, and both lists apply', () => {
    const world = sandbox();
    world.fakeHosts();
    for (const name of ['acme/a.git', 'acme/b.git', 'other/c.git']) world.repo(name, skillsNamed(name.at(-5)));
    world.home.write({ '.skill-central/config.yaml': 'policy: { allow: ["github.com/acme/*"] }\n' });
    const project = world
      .project()
      .write({ 'skill-central.yaml': 'policy: { allow: [github.com/acme/a, "github.com/other/*"] }\n' });
    const calls = world.spyOnGit(project);
    for (const source of ['acme/b', 'other/c', '../acme/a.git']) project.fails('POLICY', 'add', source, '--list');
    project.fails('BAD_SOURCE', 'add', 'https://git.example.com/acme/a/../../other/c');
    expect(calls()).toEqual([]);
    project.ok('add', 'acme/a');
    project.replace('skill-central.yaml', 'github.com/acme/a,', '');
    expect(project.codes()).toEqual(['POLICY']);
    world.teammate(project).fails('POLICY', 'install');
  });

  test('a 401 and a closed port are quick errors that name the cause', async () => {
    const server = http.createServer((_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${server.address().port}/a.git`;
    const project = sandbox().project();
    expect((await project.start('add', url).done).stderr).toContain('AUTH_FAILED');
    await once(server.close(), 'close');
    expect(project.fails('UNREACHABLE', 'add', url)).toContain('Failed to connect');
  });

  test("git and ssh keep the user's own set-up; without one, ssh may not prompt", () => {
    const world = sandbox();
    world.repo('up', skillsNamed('a'));
    const tools = world.folder('bin').write({
      ssh: { script: `#!/bin/sh\necho "$@" >> ${world.root}/ssh.log\nfor last; do :; done\nexec sh -c "$last"\n` },
    });
    const addWith = (name, env) => {
      tools.write({ '../ssh.log': '' });
      const project = world.project(name);
      Object.assign(
        project.env,
        { PATH: `${tools.dir}:${process.env.PATH}`, SKILL_CENTRAL_CACHE: project.path('../cache-' + name) },
        env,
      );
      project.ok('add', `git@host:${world.root}/up`);
      return tools.read('../ssh.log');
    };
    expect(addWith('plain', {})).toContain('BatchMode=yes');
    expect(addWith('env', { GIT_SSH_COMMAND: 'ssh -i key' })).toMatch(/^-i key (?!.*Batch)/);
    expect(
      addWith('config', {
        GIT_CONFIG_COUNT: '1',
        GIT_CONFIG_KEY_0: 'core.sshCommand',
        GIT_CONFIG_VALUE_0: 'ssh -i mine',
      }),
    ).toMatch(/^-i mine (?!.*Batch)/);
    expect(
      addWith('hook', {
        GIT_CONFIG_PARAMETERS: "'core.sshCommand'='ssh -i hook' 'credential.helper'='!x'",
        GIT_ASKPASS: 'x',
        GIT_EDITOR: ':',
        PAGER: 'less',
      }),
    ).toMatch(/^-i hook/);
  });

  test('an ssh that stays behind, as a shared connection does, is not waited for', () => {
    const world = sandbox();
    world.repo('up', skillsNamed('a'));
    const project = world.project();
    const stayBehind = `(while [ -d ${project.dir} ]; do sleep 0.1; done) >/dev/null </dev/null &`;
    const script = `#!/bin/sh\n${stayBehind}\nfor last; do :; done\nexec sh -c "$last"\n`;
    project.env.PATH = `${world.folder('bin').write({ ssh: { script } }).dir}:${process.env.PATH}`;
    expect(project.ok('add', `git@host:${world.root}/up`)).toContain('Added 1 skill');
  });

  test('a download that is slow but moving is not timed out', () => {
    const world = sandbox();
    const project = world.project();
    const noise = Array.from({ length: 16_000 }, (_, n) => createHash('sha256').update(String(n)).digest('hex')).join(
      '',
    );
    const repo = world.repo('up', { ...skillsNamed('a'), 'skills/a/noise.txt': noise });
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const trickle = `(async () => {
      for await (const chunk of process.stdin)
        for (let at = 0; at < chunk.length; at += 2400) {
          process.stdout.write(chunk.subarray(at, at + 2400));
          await new Promise((resolve) => setTimeout(resolve, 10));
        }
    })()`;
    const script = `#!/bin/sh\nfor last; do :; done\nGIT_PROTOCOL=version=2 sh -c "$last" | node -e '${trickle}'\n`;
    const tools = world.folder('bin').write({ ssh: { script } }).dir;
    Object.assign(project.env, { PATH: `${tools}:${process.env.PATH}`, SKILL_CENTRAL_GIT_TIMEOUT: '1' });
    expect(project.ok('add', `git@host:${world.root}/up`)).toContain('Added 1 skill');
  });

  test('Ctrl-C stops a git that waits and leaves no trace; left alone, it times out', async () => {
    const sockets = new Set();
    const server = net.createServer((socket) => sockets.add(socket.resume().on('close', () => sockets.delete(socket))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const url = `git://127.0.0.1:${server.address().port}/a.git`;
    const project = sandbox().project();
    const interrupted = project.start('add', url);
    await eventually(() => expect(sockets.size).toBe(1));
    interrupted.child.kill('SIGINT');
    expect([(await interrupted.done).status, project.snapshot()]).toEqual([130, {}]);
    await eventually(() => expect(sockets.size).toBe(0));

    const tools = project.write({ '../bin/ssh': { script: '#!/bin/sh\nexec sleep 8\n' } }).path('../bin');
    Object.assign(project.env, { PATH: `${tools}:${process.env.PATH}`, SKILL_CENTRAL_GIT_TIMEOUT: '1' });
    expect(project.fails('UNREACHABLE', 'add', 'git@host:a')).toContain('timed out');
  });
});
