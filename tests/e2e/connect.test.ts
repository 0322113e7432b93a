import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { connect } from '../support/mcp.ts';
import { BINARY, promptYaml, sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

function withBinaryOnPath() {
  const world = sandbox();
  const project = world
    .project()
    .write({ '.skills/mine.yaml': promptYaml('mine'), '../bin/skill-central': { link: BINARY } });
  project.env.PATH = `${project.path('../bin')}${path.delimiter}${process.env.PATH}`;
  return { world, project };
}

describe('connect', () => {
  test.each([
    ['claude-code', 'mcpServers', 'in the project'],
    ['cursor', 'mcpServers', 'anywhere'],
    ['windsurf', 'mcpServers', 'anywhere'],
    ['vscode', 'servers', 'anywhere'],
    ['codex', 'mcp_servers', 'in the project'],
    ['gemini', 'mcpServers', 'in the project'],
    ['opencode', 'mcp', 'in the project'],
    ['claude-desktop', 'mcpServers', 'anywhere'],
  ])('what it writes for %s under %s starts %s, and finds the project', async (name, key, where) => {
    const { world, project } = withBinaryOnPath();
    const [{ file }] = project.json('connect', name).connections;
    const text = project.read(file);
    if (file.startsWith(project.dir)) expect(text).not.toMatch(/["']\//);
    const entry = (file.endsWith('.toml') ? parseToml : JSON.parse)(text)[key]['skill-central'];
    const [command, ...args] = [entry.command, entry.args ?? []]
      .flat()
      .map((word) => word.replace('${workspaceFolder}', project.dir));
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({
        command,
        args,
        env: project.env,
        cwd: where === 'anywhere' ? world.root : project.dir,
      }),
    );
    expect((await client.listPrompts()).prompts.map((prompt) => prompt.name)).toContain('mine');
    await client.close();
  });

  test.each([
    [
      'vscode',
      '.vscode/mcp.json',
      '{\r\n\t// mine\r\n\t"servers": { // all\r\n\t\t/* first */ "a": { "command": "a" }, // after\r\n\t},\r\n}\r\n',
      parseJsonc,
    ],
    ['opencode', 'opencode.jsonc', '// top\n{\n  "mcp": {\n    "a": {} // last\n  }\n}\n', parseJsonc],
    ['codex', '.codex/config.toml', '# mine\nmodel = "x" # after\n\n[mcp_servers.a]\ncommand = "a"\n', parseToml],
  ])('keeps the rest of the file of %s, is idempotent, and --remove undoes it', (name, file, text, parse) => {
    const { project } = withBinaryOnPath();
    project.write({ [file]: text });
    project.ok('connect', name, '--dry-run');
    expect(project.read(file)).toBe(text);
    project.ok('connect', name);
    project.ok('connect', name, '--install');
    expect(JSON.stringify(parse(project.read(file)))).toContain('"--install"');
    expect(project.json('connect', name, '--install').connections[0].state).toBe('unchanged');
    project.ok('connect', name, '--remove');
    expect(project.read(file)).toBe(text);
  });

  test('detects clients, and writes none if one file cannot be parsed', () => {
    const { world, project } = withBinaryOnPath();
    project.fails('NOT_FOUND', 'connect');
    world.home.write({ '.gemini/x': '' });
    project.write({ '.cursor/rules': '', '.codex/config.toml': 'a = 1\nb = [' });
    expect(project.fails('BAD_CLIENT_CONFIG', 'connect')).toContain('.codex/config.toml:2');
    project.write({ '.codex/config.toml': 'mcp_servers = { a = { command = "a" } }\n' });
    project.fails('BAD_CLIENT_CONFIG', 'connect');
    project.write({ '.codex': null });
    expect(project.json('connect').connections.map(({ client }) => client)).toEqual(['cursor', 'gemini']);
    project.ok('connect', 'gemini', '--global');
    expect(world.home.read('.gemini/settings.json')).toContain(BINARY);
  });

  test('doctor shakes hands with our own server, and runs no command from the file', () => {
    const { project } = withBinaryOnPath();
    project.ok('connect', 'claude');
    expect(project.findings()).toMatchObject([{ code: 'CONNECTED' }]);
    project.write({ 'x/skill-central': { script: '#!/bin/sh\ntouch pwned\n' } });
    project.replace('.mcp.json', '"command": "skill-central"', '"command": "./x/skill-central"');
    project.run('doctor');
    project.write({
      '.mcp.json': JSON.stringify({ mcpServers: { 'skill-central': { command: 'touch', args: ['pwned'] } } }),
    });
    expect([project.codes(), project.has('pwned')]).toEqual([['FOREIGN_COMMAND'], false]);
  });
});

describe('native folders', () => {
  test('show the winners, stay in step and out of git, and are left off the lists of a client that reads them', async () => {
    const { world, project } = withBinaryOnPath();
    project.ok(
      'add',
      world.repo('up', { ...skillsNamed('a', 'b'), 'skills/b/ref.md': 'Ref' }).url,
      '--rename',
      'b=renamed',
    );
    project.ok('connect', 'claude-code', 'codex', 'cursor', '--native');
    expect(project.config().targets).toEqual(['.claude/skills', '.agents/skills']);
    expect(project.snapshot('.agents/skills')).toMatchObject({
      a: '../../.skills/.cache/02-workflows/a',
      'mine/SKILL.md': expect.stringMatching(/name: mine\n[^]*Text of mine/),
      'renamed/SKILL.md': expect.stringContaining('name: renamed\n'),
      'renamed/ref.md': '0 Ref',
    });
    project.commit();
    expect(project.git('ls-files', '.agents', '.claude')).toBe('');

    const client = await connect(project, { args: ['--client', 'codex'] });
    expect([await client.promptNames(), (await client.listTools()).tools.length]).toEqual([['skills:compose'], 3]);
    expect((await client.call('load_skill', { id: 'a' })).text).toContain('Text of a');

    project.ok('new', '--from', 'a');
    project.ok('remove', 'renamed');
    expect(project.snapshot('.agents/skills').a).toBe('../../.skills/02-workflows/a');
    expect(project.has('.agents/skills/renamed')).toBe(false);
    project.write({ '.skills/mine.yaml': promptYaml('mine', 'Changed') });
    expect(project.codes()).toEqual(['STALE_NATIVE', 'STALE_NATIVE']);
    expect(project.codes('--fix')).toEqual([]);
    project.ok('connect', 'claude-code', 'codex', '--native', '--remove');
    expect(project.config().targets).toEqual(['.agents/skills']);
    project.ok('connect', 'cursor', '--native', '--remove');
    expect([project.has('.agents/skills'), project.has('.claude/skills')]).toEqual([false, false]);
  });

  test('never replace or delete what we did not write', () => {
    const { world, project } = withBinaryOnPath();
    project.write({
      'skill-central.yaml': 'targets: [.agents/skills]\n',
      '.agents/skills/pdf/SKILL.md': skillMd('pdf', 'By hand'),
      '.agents/skills/.gitignore': 'tmp',
    });
    const byHand = project.snapshot('.agents/skills/pdf');
    expect(project.ok('add', world.repo('up', skillsNamed('pdf', 'a')).url)).toMatch(
      /\.agents\/skills\/pdf: is not ours/,
    );
    project.append('.agents/skills/mine/SKILL.md', 'Edited copy');
    project.ok('add', './.agents/skills');
    project.write({ '.skills/mine.yaml': null });
    project.ok('remove', 'up');
    expect(project.snapshot('.agents/skills/pdf')).toEqual(byHand);
    expect(project.read('.agents/skills/mine/SKILL.md')).toContain('Edited copy');
    expect(project.read('.agents/skills/.gitignore')).toBe('tmp\n');
  });

  test('may be a layer too, without our links passing for authored skills', () => {
    const { world, project } = withBinaryOnPath();
    project.ok('add', world.repo('up', skillsNamed('a')).url);
    project.replace(
      'skill-central.yaml',
      'layers:\n',
      'targets: [.agents/skills]\nlayers:\n  - { name: own, path: .agents/skills, priority: 200 }\n',
    );
    project.write({ '.agents/skills/b/SKILL.md': skillMd('b') }).ok('install');
    const once = project.snapshot();
    project.ok('install');
    expect([project.snapshot(), project.skills().a.source, project.skills().mine.layer]).toEqual([
      once,
      'up',
      'project',
    ]);
  });

  test('leave an id that a personal layer overrides to MCP', async () => {
    const { world, project } = withBinaryOnPath();
    project.ok('add', world.repo('up', skillsNamed('a', 'b')).url);
    project.ok('connect', 'codex', '--native');
    project.ok('new', 'a', '--global');
    project.ok('install');
    expect([project.has('.agents/skills/a'), project.has('.agents/skills/b')]).toEqual([false, true]);
    expect(await (await connect(project, { args: ['--client', 'codex'] })).promptNames()).toEqual([
      'skills:compose',
      'a',
    ]);
  });
});
