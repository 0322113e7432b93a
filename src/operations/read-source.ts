import fs from 'node:fs';
import path from 'node:path';
import type { Workspace } from '../install/workspace.ts';
import { readConfig } from '../project/config.ts';
import { type Project, resolvePath, userScope } from '../project/project.ts';
import { pathEntry, type SourceRequest } from '../project/request.ts';
import { withoutSkillMd } from '../skill/skill.ts';
import type { RegistryEntry } from '../sources/registries.ts';
import { parseSpelling, type Spelling } from '../sources/spelling.ts';
import { unique } from '../support/collections.ts';
import { SkillCentralError } from '../support/error.ts';
import { isWithin, toPosix } from '../support/files.ts';

/** What a person meant after `add`: a git source, or something on disk to copy. */
export type Wanted = WantedSource | { local: string };

export interface WantedSource {
  request: SourceRequest;
  /** A registry's name for it. */
  name?: string | undefined;
}

export async function readSource(workspace: Workspace, typed: string, tagPrefix?: string): Promise<Wanted> {
  const { cwd, home, reporter } = workspace.project.context;
  const spelling = parseSpelling(typed, (candidate) => fs.existsSync(resolvePath(cwd, candidate, home)));
  const wanted = await locate(workspace, spelling);
  if ('local' in wanted) return wanted;
  const remote = (await workspace.remotes())(wanted.request.git);
  const lookUp = (): Promise<typeof import('./look-up-version.ts')> => import('./look-up-version.ts');
  let request: SourceRequest = { ...wanted.request, ref: spelling.ref ?? wanted.request.ref, tagPrefix };
  if (spelling.kind === 'remote' && spelling.hasAnchor)
    reporter.note('What follows `#` in this URL is a place on the page, so it picks no version');
  if (spelling.kind === 'remote' && spelling.shown)
    request = await (await lookUp()).applyShown(remote, request, spelling.shown);
  const folder = request.path && withoutSkillMd(request.path);
  request = folder === '' ? { ...request, path: undefined, skills: ['.'] } : { ...request, path: folder };
  return {
    ...wanted,
    request: spelling.at === undefined ? request : await (await lookUp()).applyAt(remote, request, spelling.at),
  };
}

export async function registryEntries(workspace: Workspace): Promise<RegistryEntry[]> {
  const { readRegistries } = await import('../sources/registries.ts');
  const registries = unique([
    ...workspace.config.registries,
    ...readConfig(userScope(workspace.project.context)).registries,
  ]);
  return readRegistries(registries, await workspace.remotes());
}

async function locate(workspace: Workspace, spelling: Spelling): Promise<Wanted> {
  const { root, context } = workspace.project;
  if (spelling.kind === 'remote') return { request: { git: spelling.git, path: spelling.path } };
  if (spelling.kind === 'name') {
    const { entryNamed } = await import('../sources/registries.ts');
    const { git, ref, path: folder, skills, name } = entryNamed(await registryEntries(workspace), spelling.name, root);
    return {
      name,
      request:
        skills.length > 0 ? { git, ref, skills: skills.map(pathEntry) } : { git, ref, path: folder || undefined },
    };
  }
  const local = resolvePath(context.cwd, spelling.path, context.home);
  if (!fs.existsSync(local)) {
    throw new SkillCentralError('NOT_FOUND', 'no such file or folder', 'check the path', { file: spelling.path });
  }
  const has = (name: string): boolean => fs.existsSync(path.join(local, name));
  if (has('.git') || (has('HEAD') && has('objects')))
    return { request: { git: storedPath(workspace.project, spelling.path, local) } };
  if (spelling.ref === undefined && spelling.at === undefined) return { local };
  throw new SkillCentralError('BAD_SOURCE', 'is not a git repository, so it has no versions', 'leave out `@` and `#`', {
    file: spelling.path,
  });
}

/** Relative to the config, so that teammates can use it. A path typed as absolute, such as a shared drive's, stays so. */
function storedPath({ root, global }: Project, typed: string, absolute: string): string {
  const isTypedAbsolute = path.isAbsolute(typed) || typed.startsWith('~');
  if (global || (isTypedAbsolute && !isWithin(root, absolute))) return toPosix(absolute);
  const relative = toPosix(path.relative(root, absolute));
  return relative.startsWith('..') ? relative : `./${relative}`.replace(/\/$/, '');
}
