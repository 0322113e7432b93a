import type { CommandClass } from 'clipanion';
import type { CliContext } from './base-command.ts';

type Loader = () => Promise<{ default: CommandClass<CliContext> }>;

/** Each is a chunk of its own, so a command loads only what it needs. The help lists them in this order. */
export const COMMANDS: Record<string, Loader> = {
  init: () => import('./commands/init.ts'),
  add: () => import('./commands/add.ts'),
  install: () => import('./commands/install.ts'),
  outdated: () => import('./commands/outdated.ts'),
  update: () => import('./commands/update.ts'),
  remove: () => import('./commands/remove.ts'),
  patch: () => import('./commands/patch.ts'),
  import: () => import('./commands/import.ts'),
  list: () => import('./commands/list.ts'),
  search: () => import('./commands/search.ts'),
  show: () => import('./commands/show.ts'),
  why: () => import('./commands/why.ts'),
  board: () => import('./commands/board.ts'),
  new: () => import('./commands/new.ts'),
  validate: () => import('./commands/validate.ts'),
  doctor: () => import('./commands/doctor.ts'),
  mcp: () => import('./commands/mcp.ts'),
  connect: () => import('./commands/connect.ts'),
  trust: () => import('./commands/trust.ts'),
  cache: () => import('./commands/cache.ts'),
  completion: () => import('./commands/completion.ts'),
};
