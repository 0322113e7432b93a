import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../support/context.ts';
import { isWithin, landingPath, shortPath, statIfThere } from '../support/disk/files.ts';
import { SkillCentralError } from '../support/error.ts';

export const CONFIG_NAME = 'skill-central.yaml';

/** Where one scope keeps its files: a project, or the user's `--global` scope. */
export interface Project {
  context: Context;
  root: string;
  global: boolean;
  configFile: string;
  lockFile: string;
  /** Installed skills, as `<layer>/<id>`, and the receipt. */
  cacheFolder: string;
  receiptFile: string;
  patchesFolder: string;
}

export interface ScopeOptions {
  project?: string | undefined;
  global?: boolean | undefined;
}

export function locateProject(context: Context, scope: ScopeOptions = {}): Project {
  if (scope.global && scope.project !== undefined) {
    throw new SkillCentralError('USAGE', '`--global` and `--project` exclude each other', 'give one of them');
  }
  if (scope.global) return userProject(context);
  if (scope.project === undefined) return projectAt(context, findRoot(context), false);
  const root = resolvePath(context.cwd, scope.project, context.home);
  if (statIfThere(root)?.isDirectory()) return projectAt(context, root, false);
  throw new SkillCentralError('NOT_FOUND', 'is not a folder', 'check `--project`', { file: scope.project });
}

export function userProject(context: Context): Project {
  return projectAt(context, path.join(context.home, '.skill-central'), true);
}

export function resolvePath(base: string, typed: string, home: string): string {
  const portable = typed.replaceAll('\\', '/');
  return /^~(\/|$)/.test(portable) ? path.join(home, portable.slice(1)) : path.resolve(base, portable);
}

/** A path for messages. */
export function shown(project: Project, file: string): string {
  return project.global ? file : shortPath(project.root, file);
}

export function patchFileOf(project: Project, source: string, id: string): string {
  return path.join(project.patchesFolder, source, `${id}.patch`);
}

/**
 * Where a write to `file` lands. A cloned project is a stranger's work: neither its config nor its
 * symlinks may send a write outside it, or into `.git`. The user's own scope may go anywhere.
 */
export function writablePath(project: Project, file: string): string {
  const landing = landingPath(file);
  const root = landingPath(project.root);
  if (project.global || (isWithin(root, landing) && !isInGit(root, landing))) return landing;
  const hint = 'point it inside the project; folders elsewhere belong in `~/.skill-central/config.yaml`';
  const message = `leads outside the project's own files, to ${landing}`;
  throw new SkillCentralError('UNSAFE_PATH', message, hint, { file: shown(project, file) });
}

/** Whether the way from `folder` to `file` passes a `.git`, as any system may spell it. */
export function isInGit(folder: string, file: string): boolean {
  return /(^|[/\\])\.git[. ]*([/\\]|$)/i.test(path.relative(folder, file));
}

/** A folder of the project's cache that is safe to write and delete in: no symlink leads to it. */
export function cachePath(project: Project, ...parts: string[]): string {
  const folder = path.join(project.cacheFolder, ...parts);
  const skills = writablePath(project, path.dirname(project.cacheFolder));
  if (landingPath(folder) === path.join(skills, '.cache', ...parts)) return folder;
  const place = { file: shown(project, folder) };
  throw new SkillCentralError(
    'UNSAFE_PATH',
    'lies behind a symlink',
    'delete the symlink, then run the command again',
    place,
  );
}

function projectAt(context: Context, root: string, global: boolean): Project {
  const cacheFolder = path.join(root, '.skills', '.cache');
  return {
    context,
    root,
    global,
    configFile: path.join(root, global ? 'config.yaml' : CONFIG_NAME),
    lockFile: path.join(root, 'skill-central.lock'),
    cacheFolder,
    receiptFile: path.join(cacheFolder, '.receipt.json'),
    patchesFolder: path.join(root, '.skills', '.patches'),
  };
}

function findRoot({ cwd, home }: Context): string {
  const homes = [path.resolve(home), landingPath(home)];
  for (let folder = cwd; !homes.includes(folder); folder = path.dirname(folder)) {
    if ([CONFIG_NAME, '.skills', '.git'].some((marker) => fs.existsSync(path.join(folder, marker)))) return folder;
    if (folder === path.dirname(folder)) break;
  }
  return cwd;
}
