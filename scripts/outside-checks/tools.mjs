import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const TOOLS = {
  '@modelcontextprotocol/inspector': '2.19.0',
  '@modelcontextprotocol/conformance': '0.2.0-alpha.12',
  '@google/gemini-cli': '0.72.0',
  // The binary that the install script of `opencode-ai` would pick.
  [`opencode-linux-${process.arch}`]: '1.19.5',
  '@openai/codex': '0.177.4',
  // The binary that the install script of `@anthropic-ai/claude-code` would pick.
  [`@anthropic-ai/claude-code-linux-${process.arch}`]: '2.1.358',
  skills: '1.7.4',
  '@sentry/dotagents': '1.19.0',
  // Several of the others do not start on Node 20.
  [`node-linux-${process.arch}`]: '24.24.0',
};

/** Installs the tools unless they are cached, and returns their PATH entries. The only step that needs a network. */
export function installTools() {
  const manifest = JSON.stringify({ private: true, dependencies: TOOLS }, null, 2);
  const cache = path.join(os.tmpdir(), `skill-central-outside-tools-${process.getuid()}`);
  fs.mkdirSync(cache, { recursive: true, mode: 0o700 });
  // The name is predictable, and what is in there gets run.
  if (fs.lstatSync(cache).uid !== process.getuid()) throw new Error(`${cache} belongs to another user`);

  const folder = path.join(cache, createHash('sha256').update(manifest).digest('hex').slice(0, 12));
  const done = path.join(folder, 'installed');
  if (!fs.existsSync(done)) {
    console.error(`Installing the outside tools into ${folder}`);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, 'package.json'), manifest);
    // An install script would run outside the namespace, with the real home and network.
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
    execFileSync('npm', ['install', '--prefix', folder, ...flags], { cwd: folder, stdio: ['ignore', 2, 2] });
    fs.writeFileSync(done, '');
  }
  const bins = ['.bin', `opencode-linux-${process.arch}/bin`, `@anthropic-ai/claude-code-linux-${process.arch}`];
  return bins.map((bin) => path.join(folder, 'node_modules', bin));
}
