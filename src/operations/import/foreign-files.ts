import path from 'node:path';
import { type Project, resolvePath, shown } from '../../project/project.ts';
import type { Context } from '../../support/context.ts';
import { readIfThere, statIfThere } from '../../support/disk/files.ts';
import { SkillCentralError } from '../../support/error.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { readAgentsToml } from './agents-toml.ts';
import { badImport, type ForeignProject } from './foreign-skill.ts';
import { readSkillsLock } from './skills-lock.ts';

export interface ForeignFile extends ForeignProject {
  file: string;
  /** The folder whose `.agents/skills` and the like hold the other tool's copies. */
  base: string;
}

/** The named file, or else those that the scope has. */
export function readForeignFiles(project: Project, named: string | undefined): ForeignFile[] {
  const { context, global, root } = project;
  const usual = global
    ? globalFiles(context)
    : ['skills-lock.json', 'agents.toml'].map((name) => path.join(root, name));
  const files = named ? [resolvePath(context.cwd, named, context.home)] : usual;
  const found = files.filter((file) => statIfThere(file));
  if (found.length > 0) return found.map((file) => readForeignFile(project, file));
  const hasGlobal = !named && globalFiles(context).some((file) => statIfThere(file));
  throw new SkillCentralError(
    'NOT_FOUND',
    `found no ${named ?? usual.map((file) => shown(project, file)).join(' or ')} to import`,
    hasGlobal
      ? 'for the skills in your home folder, run `skill-central import --global`'
      : 'run it in the project that has one, or name the file',
  );
}

function globalFiles({ home, env }: Context): string[] {
  const agents = path.join(home, '.agents');
  const state = env.XDG_STATE_HOME ? [path.join(env.XDG_STATE_HOME, 'skills')] : [];
  return [
    ...[...state, agents].map((folder) => path.join(folder, '.skill-lock.json')),
    path.join(agents, 'agents.toml'),
  ];
}

function readForeignFile(project: Project, named: string): ForeignFile {
  const folder = path.dirname(named);
  const file = path.basename(named) === 'agents.lock' ? path.join(folder, 'agents.toml') : named;
  const label = shown(project, file);
  if (!statIfThere(file)?.isFile()) throw badImport('is not a file', { file: label });
  const textOf = (one: string): string => decodeLines(readIfThere(one) ?? Buffer.alloc(0));
  const base = globalFiles(project.context).includes(file) ? project.context.home : folder;
  return file.endsWith('.toml')
    ? { file, base, ...readAgentsToml(textOf(file), textOf(path.join(folder, 'agents.lock')), label) }
    : { file, base, ...readSkillsLock(textOf(file), label) };
}
