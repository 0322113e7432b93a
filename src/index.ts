/** The library. It is a thin face over the same resolver and pipeline that the CLI uses. */
import os from 'node:os';
import path from 'node:path';
import { type Catalog as Resolved, requireSkill } from './catalog/catalog.ts';
import { compose } from './catalog/deliver/compose.ts';
import { loadSkill, type ShownSkill, toShown } from './catalog/deliver/present.ts';
import { type Resource, readResource } from './catalog/deliver/resources.ts';
import { type ListedSkill, type ListOptions, listSkills } from './catalog/listing.ts';
import { openLiveCatalog } from './catalog/live-catalog.ts';
import { loadCatalog } from './catalog/load/load-catalog.ts';
import { type SearchOptions, searchSkills } from './catalog/search/search.ts';
import type { ServerFactory } from './mcp/server.ts';
import type { ServerOptions } from './mcp/view.ts';
import type { AddResult } from './operations/add/add.ts';
import type { AddOptions } from './operations/add/add-options.ts';
import type { InstallOptions, InstallResult } from './operations/install.ts';
import type { TrustOptions, TrustResult } from './operations/trust.ts';
import { locateProject, type Project, type ScopeOptions } from './project/project.ts';
import type { Arguments } from './skill/formats/render.ts';
import { type Context, type Reporter, silentReporter } from './support/context.ts';
import { toError } from './support/error.ts';
import type { Finding } from './support/finding.ts';

export { type ErrorCode, SkillCentralError } from './support/error.ts';
export type {
  AddOptions,
  AddResult,
  Finding,
  InstallOptions,
  InstallResult,
  ListedSkill,
  ListOptions,
  Reporter,
  Resource,
  SearchOptions,
  ServerOptions,
  ShownSkill,
  TrustOptions,
  TrustResult,
};

/** Which project, and the surroundings. Each defaults to what the CLI would use. */
export interface ProjectOptions
  extends ScopeOptions,
    Partial<Pick<Context, 'cwd' | 'home' | 'env' | 'reporter' | 'signal'>> {}

export interface CatalogOptions extends ProjectOptions {
  /** Read just these folders, of which a later one outranks an earlier. */
  folders?: readonly string[];
}

/** The winners at the time it was opened. Their text is read when it is asked for. */
export interface Catalog {
  /** The skills that could not be read, and the folders that wait for `trust`. */
  findings: readonly Finding[];
  list(options?: ListOptions): ListedSkill[];
  get(id: string, values?: Arguments): Promise<ShownSkill>;
  search(query: string, options?: SearchOptions): Promise<(ListedSkill & { score: number })[]>;
  compose(tags: string | readonly string[], values?: Arguments): Promise<string>;
  readResource(uri: string): Promise<Resource>;
}

export interface EmbeddedServer {
  /** Makes a server. Give it to the SDK's `serveStdio` or `createMcpHandler`, or call it and `connect` the result. */
  factory: ServerFactory;
  /** Stops following the disk. */
  close(): void;
}

export function openCatalog(options: CatalogOptions = {}): Promise<Catalog> {
  return guarded(async () => catalogOf(await loadCatalog(projectOf(options), options)));
}

export function add(
  sources: string | readonly string[],
  options: AddOptions & ProjectOptions = {},
): Promise<AddResult> {
  return guarded(async () =>
    (await import('./operations/add/add.ts')).add(projectOf(options), [sources].flat(), options),
  );
}

export function install(options: InstallOptions & ProjectOptions = {}): Promise<InstallResult> {
  return guarded(async () => (await import('./operations/install.ts')).install(projectOf(options), options));
}

export function trust(
  folders: string | readonly string[] = [],
  options: TrustOptions & ProjectOptions = {},
): Promise<TrustResult> {
  return guarded(async () =>
    (await import('./operations/trust.ts')).trust(projectOf(options), [folders].flat(), options),
  );
}

export function createMcpServer(options: CatalogOptions & ServerOptions = {}): Promise<EmbeddedServer> {
  return guarded(async () => {
    const { announceChanges, serverFactory } = await import('./mcp/server.ts');
    const live = await openLiveCatalog(projectOf(options), options);
    const create = serverFactory(live, options);
    return { factory: async (context) => announceChanges(live, await create(context)), close: () => live.close() };
  });
}

function catalogOf(resolved: Resolved): Catalog {
  return {
    findings: resolved.findings,
    list: (options) => listSkills(resolved, options),
    get: (id, values) => guarded(async () => toShown(await loadSkill(resolved, requireSkill(resolved, id), values))),
    search: (query, options) => guarded(() => searchSkills(resolved, query, options)),
    compose: (tags, values) => guarded(async () => (await compose(resolved, tags, values)).text),
    readResource: (uri) => guarded(() => readResource(resolved, uri)),
  };
}

function projectOf(options: ProjectOptions): Project {
  const { cwd = '.', home = os.homedir(), env = process.env, reporter = silentReporter, signal } = options;
  return locateProject({ cwd: path.resolve(cwd), home, env, reporter, signal, interactive: false }, options);
}

/** Every failure reaches the caller as a `SkillCentralError`. */
function guarded<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => Promise.reject(toError(error)));
}
