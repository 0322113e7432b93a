import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/mcp.ts';
import { BINARY, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

test.each([
  ['a time-out', undefined, 1],
  ['SIGINT', 'SIGINT', 130],
  ['SIGTERM', 'SIGTERM', 143],
  ['SIGHUP', 'SIGHUP', 129],
])("%s ends git's own children too", async (_, signal, status) => {
  const sockets = new Set();
  const server = net.createServer((socket) => sockets.add(socket.resume().on('close', () => sockets.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const project = sandbox().project();
  if (!signal) project.env.SKILL_CENTRAL_GIT_TIMEOUT = '2';
  const { child, done } = project.start('add', `http://127.0.0.1:${server.address().port}/a.git`);
  await eventually(() => expect(sockets.size).toBe(1));
  if (signal) child.kill(signal);
  expect((await done).status).toBe(status);
  await eventually(() => expect(sockets.size).toBe(0));
});

test('at a terminal, ssh can ask a question and hear the answer', async () => {
  const world = sandbox();
  world.repo('up', skillsNamed('a'));
  const script = `#!/bin/sh
    [ -e ~/answer ] || { printf 'Passphrase:' >/dev/tty; head -1 </dev/tty >~/answer; }
    for last; do :; done
    exec sh -c "$last"`;
  const project = world.project();
  project.env.PATH = `${world.folder('bin').write({ ssh: { script } }).dir}:${process.env.PATH}`;
  const command = `exec "${process.execPath}" "${BINARY}" add --yes git@host:${world.root}/up`;
  const terminal = spawn('script', ['-qec', command, '/dev/null'], { cwd: project.dir, env: project.env });
  let screen = '';
  terminal.stdout.on('data', (chunk) => (screen += chunk));
  await eventually(() => expect(screen).toContain('Passphrase:'));
  terminal.stdin.write('open sesame\n');
  expect([(await once(terminal, 'close'))[0], world.home.read('answer')]).toEqual([0, 'open sesame\n']);
});

test('many sources install and update with 256 open files, and no warning', () => {
  const count = Number(process.env.MANY_SOURCES ?? 40);
  const world = sandbox();
  const repo = world.repo('up', skillsNamed('a'));
  const sources = Array.from({ length: count }, (_, n) => {
    fs.symlinkSync(repo.dir, `${repo.dir}${n}`);
    return `  s${n}: { git: ../up${n}, overrides: { a: { as: a${n} } } }\n`;
  });
  const project = world.project().write({ 'skill-central.yaml': `sources:\n${sources.join('')}` });
  const succeeds = (one, command) => {
    const args = ['-c', 'ulimit -n 256 && exec "$@"', 'sh', process.execPath, BINARY, command];
    const { status, stderr } = spawnSync('sh', args, { cwd: one.dir, env: one.env, encoding: 'utf8' });
    expect([status, stderr]).toEqual([0, expect.not.stringMatching(/Warning|EMFILE/)]);
  };
  succeeds(project, 'install');
  succeeds(world.teammate(project), 'install');
  repo.commit({ 'skills/a/SKILL.md': skillMd('a', 'Changed\n') });
  succeeds(project, 'update');
  expect(project.ids()).toHaveLength(count);
  expect(project.ok('show', `a${count - 1}`)).toContain('Changed');
});
