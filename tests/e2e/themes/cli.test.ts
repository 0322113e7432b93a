import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import stringWidth from 'string-width';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BINARY, promptYaml, sandbox } from '../../support/sandbox.ts';
import { KEYS, startInTerminal } from '../../support/terminal.ts';

test('wrong usage exits with 2, on stderr, with a guess', () => {
  const project = sandbox().project();
  expect(project.run('isntall')).toEqual({
    status: 2,
    stdout: '',
    stderr: 'error: there is no command `isntall` [USAGE]\nhint: did you mean `install`?\n',
  });
  expect(project.run('install', '--frozn')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('did you mean `--frozen`?'),
  });
  expect(
    [['add'], ['list', 'extra'], ['search', 'x', '--limit', '0'], ['connect', 'curser']].map(
      (args) => project.run(...args).status,
    ),
  ).toEqual([2, 2, 2, 2]);
  expect(project.json('add')).toEqual({
    error: { code: 'USAGE', message: expect.any(String), hint: expect.any(String) },
  });
});

test.runIf(Number.parseInt(process.versions.node, 10) >= 24)('ends without `process.exit`, which can deadlock', () => {
  const project = sandbox().project();
  project.env.NODE_OPTIONS = '--trace-exit';
  const ends = [['init'], ['list'], ['isntall']].map((args) => project.run(...args));
  expect(ends.map(({ status }) => status)).toEqual([0, 0, 2]);
  expect(ends.map(({ stderr }) => stderr).join()).not.toContain('Exited the environment');
});

test("every command's help has examples", () => {
  const project = sandbox().project();
  const commands = [...project.ok('--help').matchAll(/^ {2}(\w+) /gm)].map((match) => match[1]);
  expect(commands).toHaveLength(21);
  for (const command of commands)
    expect(project.ok(command, '--help')).toMatch(new RegExp(`Examples\n[^]*\n  skill-central ${command}`));
});

describe.runIf(process.platform === 'linux')('in a terminal', () => {
  const inTerminal = (project, command, env = {}) =>
    execFileSync('script', ['-qec', `stty cols 60; "${process.execPath}" "${BINARY}" ${command}`, '/dev/null'], {
      cwd: project.dir,
      env: { ...project.env, ...env },
      encoding: 'utf8',
    });

  test('tables fit the window, wide characters too, and NO_COLOR is honoured', () => {
    const project = sandbox()
      .project()
      .write({
        '.skills/a.yaml': promptYaml('a').replace('About a', '説明😀'.repeat(30)),
        '.skills/b.yaml': promptYaml('b'.repeat(70)),
      });
    for (const command of ['list', 'board']) {
      expect(inTerminal(project, command)).toContain('\x1b[');
      const uncoloured = inTerminal(project, command, { NO_COLOR: '1' });
      expect(uncoloured).not.toContain('\x1b[');
      expect(Math.max(...uncoloured.split('\r\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(60);
    }
  });

  test('a command in a hint stays on one line', () => {
    const world = sandbox();
    const outside = world.folder('a folder outside');
    const project = world.project().write({ '.skills': { link: outside.dir } });
    expect(inTerminal(project, 'list')).toContain(`\`skill-central trust '${outside.dir}'\``);
  });

  test("git's own prompt is visible, and Ctrl-C ends it", async () => {
    const server = http.createServer((_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const project = sandbox().project();
    const terminal = startInTerminal(project, `add http://127.0.0.1:${server.address().port}/a.git`);
    await terminal.shows('Username for');
    terminal.type(KEYS.ctrlC);
    expect([await terminal.exitCode, project.snapshot()]).toEqual([130, {}]);
  });

  test.runIf(process.platform === 'linux')('output that cannot be written is an error', () => {
    const project = sandbox().project();
    const { status, stderr } = spawnSync('sh', ['-c', `"${process.execPath}" "${BINARY}" list --json >/dev/full`], {
      cwd: project.dir,
      env: project.env,
      encoding: 'utf8',
    });
    expect([status, stderr.split('\n')[0]]).toEqual([1, expect.stringMatching(/^error: ENOSPC.*\[SYSTEM\]$/)]);
  });

  test('a closed pipe is quiet', () => {
    const project = sandbox()
      .project()
      .write({ '.skills/a.yaml': promptYaml('a', 'line\n'.repeat(200_000)) });
    const { status, stderr } = spawnSync(
      'bash',
      ['-o', 'pipefail', '-c', `"${process.execPath}" "${BINARY}" show a | head -1`],
      { cwd: project.dir, env: project.env, encoding: 'utf8' },
    );
    expect([status, stderr]).toEqual([0, '']);
  });
});
