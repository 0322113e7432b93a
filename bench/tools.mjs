/** The peers and the Node that everything runs on, installed once into the temp folder. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const PEER_PACKAGES = ['skills@1.7.4', '@sentry/dotagents@1.19.0', 'openskills@1.5.0'];
const NODE_PACKAGE = `node-linux-${process.arch}`;
const PACKAGES = [...PEER_PACKAGES, `${NODE_PACKAGE}@24.24.0`];

const key = createHash('sha256').update(`${process.getuid?.()} ${PACKAGES.join()}`).digest('hex').slice(0, 8);

export const toolsFolder = path.join(os.tmpdir(), `skill-central-tools-${key}`);

export const pinnedNode = path.join(toolsFolder, 'node_modules', NODE_PACKAGE, 'bin/node');

export function installTools() {
  if (!fs.existsSync(toolsFolder)) {
    console.error(`Installing ${PACKAGES.join(', ')} into ${toolsFolder}`);
    const unfinished = fs.mkdtempSync(`${toolsFolder}-`);
    try {
      const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
      execFileSync('npm', ['install', '--prefix', unfinished, ...flags, ...PACKAGES], {
        cwd: unfinished,
        stdio: ['ignore', 2, 2],
      });
      fs.renameSync(unfinished, toolsFolder);
    } finally {
      fs.rmSync(unfinished, { recursive: true, force: true });
    }
  }
  // Anyone can make a folder of this name, and what it holds gets run.
  if (fs.lstatSync(toolsFolder).uid !== process.getuid()) throw new Error(`${toolsFolder} belongs to another user`);
}
