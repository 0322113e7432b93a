import path from 'node:path';
import type { Context } from '../context.ts';
import { removeTree } from './files.ts';

const SECTIONS = ['git-v1', 'index-v1'] as const;

/** The cache that all projects share. It is always safe to delete. */
export function machineCache({ env, home, cwd }: Context, section?: (typeof SECTIONS)[number]): string {
  const root = env.SKILL_CENTRAL_CACHE
    ? path.resolve(cwd, env.SKILL_CENTRAL_CACHE)
    : path.join(platformCache(env, home), 'skill-central');
  return section ? path.join(root, section) : root;
}

/** Deletes only our own sections: `$SKILL_CENTRAL_CACHE` may name a folder that holds other things. */
export function cleanMachineCache(context: Context): void {
  for (const section of SECTIONS) removeTree(machineCache(context, section));
}

function platformCache(env: Context['env'], home: string): string {
  if (process.platform === 'win32') return env.LOCALAPPDATA || path.join(home, 'AppData', 'Local');
  if (process.platform === 'darwin') return path.join(home, 'Library', 'Caches');
  return env.XDG_CACHE_HOME || path.join(home, '.cache');
}
