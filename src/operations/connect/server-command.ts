import fs from 'node:fs';
import path from 'node:path';
import type { Client } from '../../project/clients.ts';
import type { Project } from '../../project/project.ts';
import { statIfThere } from '../../support/disk/files.ts';
import { binaryFile } from '../../support/package-info.ts';

export const SERVER_NAME = 'skill-central';
const AS_DEPENDENCY = 'node_modules/skill-central/dist/bin.cjs';

/** The command line that starts the server. In a committed file it holds no path of this machine. */
export function serverCommand(project: Project, client: Client, isCommitted: boolean): [string, ...string[]] {
  const serve = ['mcp', '--client', client.id];
  const variable = client.projectVariable ? ['--project', client.projectVariable] : [];
  if (isCommitted) {
    const isDependency = fs.existsSync(path.join(project.root, AS_DEPENDENCY));
    const script = client.projectVariable ? `${client.projectVariable}/${AS_DEPENDENCY}` : AS_DEPENDENCY;
    return isDependency ? ['node', script, ...serve, ...variable] : [SERVER_NAME, ...serve, ...variable];
  }
  // Desktop apps start with a bare PATH, and some in any folder.
  const where = !project.global ? ['--project', project.root] : client.projectFile ? variable : ['--global'];
  return [process.execPath, binaryFile(), ...serve, ...where];
}

/** Whether a client could start this command here. Nothing is run. */
export function canStart(project: Project, [command = '', script = '']: readonly string[]): boolean {
  const { env } = project.context;
  const isFile = (file: string): boolean =>
    statIfThere(path.resolve(project.root, file.replace(/^\$\{\w+\}/, '.')))?.isFile() === true;
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const folders = /[/\\]/.test(command) ? [] : (env.PATH ?? env.Path ?? '').split(path.delimiter);
  const exists =
    folders.length === 0
      ? isFile(command)
      : folders.some((folder) => endings.some((ending) => isFile(path.join(folder, command + ending))));
  return exists && (!/\.c?js$/.test(script) || isFile(script));
}
