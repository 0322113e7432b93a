import fs from 'node:fs';
import path from 'node:path';
import type { Transaction } from '../../install/transaction.ts';
import { pathEntry, type SourceRequest } from '../../project/config/request.ts';
import { type Project, resolvePath } from '../../project/project.ts';
import { withoutSkillMd } from '../../skill/skill.ts';
import { entryNamed, type RegistryEntry, readRegistries } from '../../sources/registry/registries.ts';
import { parseSpecifier, type Specifier } from '../../sources/specifier.ts';
import { unique } from '../../support/collections.ts';
import { isWithin, toPosix } from '../../support/disk/files.ts';
import { SkillCentralError } from '../../support/error.ts';
import { applyAt, applyShown } from './look-up-version.ts';

/** What a person meant after `add`: a git source, or something on disk to copy. */
export type Wanted = WantedSource | { local: string };

export interface WantedSource {
  request: SourceRequest;
  /** A registry's name for it. */
  name?: string | undefined;
}

/** From a specifier to a request. A registry's name, a browser's URL and `@x` are looked up for that. */
export async function readSpecifier(transaction: Transaction, typed: string, tagPrefix?: string): Promise<Wanted> {
  const { cwd, home, reporter } = transaction.project.context;
  const specifier = parseSpecifier(typed, (file) => fs.existsSync(resolvePath(cwd, file, home)));
  const wanted = await sourceOf(transaction, specifier);
  if ('local' in wanted) return wanted;
  const remote = (await transaction.remotes())(wanted.request.git);
  let request: SourceRequest = { ...wanted.request, ref: specifier.ref ?? wanted.request.ref, tagPrefix };
  if (specifier.kind === 'remote' && specifier.hasAnchor)
    reporter.note('What follows `#` in this URL is a place on the page, so it picks no version');
  if (specifier.kind === 'remote' && specifier.shown) request = await applyShown(remote, request, specifier.shown);
  const folder = request.path && withoutSkillMd(request.path);
  request = folder === '' ? { ...request, path: undefined, skills: ['.'] } : { ...request, path: folder };
  if (specifier.at !== undefined) request = await applyAt(remote, request, specifier.at);
  return { ...wanted, request };
}

export async function registryEntries(transaction: Transaction): Promise<RegistryEntry[]> {
  // The project's come first.
  const registries = unique(
    transaction.config.registries
      .toSorted((a, b) => Number(a.owner.global) - Number(b.owner.global))
      .map(({ value }) => value),
  );
  return readRegistries(registries, await transaction.remotes());
}

async function sourceOf(transaction: Transaction, specifier: Specifier): Promise<Wanted> {
  const { root, context } = transaction.project;
  if (specifier.kind === 'remote') return { request: { git: specifier.git, path: specifier.path } };
  if (specifier.kind === 'name') {
    const entries = await registryEntries(transaction);
    const { git, ref, path: folder, skills, name } = entryNamed(entries, specifier.name, root);
    const selection = skills.length > 0 ? { skills: skills.map(pathEntry) } : { path: folder || undefined };
    return { name, request: { git, ref, ...selection } };
  }
  const local = resolvePath(context.cwd, specifier.path, context.home);
  if (!fs.existsSync(local)) {
    throw new SkillCentralError('NOT_FOUND', 'no such file or folder', 'check the path', { file: specifier.path });
  }
  const has = (name: string): boolean => fs.existsSync(path.join(local, name));
  if (has('.git') || (has('HEAD') && has('objects')))
    return { request: { git: storedPath(transaction.project, specifier.path, local) } };
  if (specifier.ref === undefined && specifier.at === undefined) return { local };
  throw new SkillCentralError('BAD_SOURCE', 'is not a git repository, so it has no versions', 'leave out `@` and `#`', {
    file: specifier.path,
  });
}

/** Relative to the config, so that teammates can use it. A path typed as absolute, such as a shared drive's, stays so. */
function storedPath({ root, global }: Project, typed: string, absolute: string): string {
  const isTypedAbsolute = path.isAbsolute(typed) || typed.startsWith('~');
  if (global || (isTypedAbsolute && !isWithin(root, absolute))) return toPosix(absolute);
  const relative = toPosix(path.relative(root, absolute));
  return relative.startsWith('..') ? relative : `./${relative}`.replace(/\/$/, '');
}
