/** The library. It calls the same operations as the CLI, and loads each when it is first called. */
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
import { locateProject, type Project, type ScopeOptions } from './project/project.ts';
import type { Arguments } from './skill/formats/render.ts';
import { type Context, type Reporter, silentReporter } from './support/context.ts';
import { toError } from './support/error.ts';
import type { Finding } from './support/finding.ts';

export type { Origin } from './catalog/catalog.ts';
export type { AddResult } from './operations/add/add.ts';
export type { AddOptions, OfferedSkill } from './operations/add/add-options.ts';
export type { NewOptions, NewSkill } from './operations/author/new-skill.ts';
export type { Validation } from './operations/author/validate.ts';
export type { Board, LayerReport, SourceReport } from './operations/board.ts';
export type { Connection, ConnectOptions, ConnectResult } from './operations/connect/connect.ts';
export type { Diagnosis, DoctorOptions } from './operations/doctor/doctor.ts';
export type { ImportResult } from './operations/import/import.ts';
export type { InstalledSkill, InstallOptions, InstallResult } from './operations/install.ts';
export type { PatchOptions, PatchResult } from './operations/patch.ts';
export type { RemoveOptions } from './operations/remove.ts';
export type { RegistryHit } from './operations/search-registries.ts';
export type { TrustOptions, TrustResult } from './operations/trust.ts';
export type { Alert, SkillChange } from './operations/update/review.ts';
export type { SourceUpdate, UpdateOptions, UpdateResult } from './operations/update/update.ts';
export type { ExplainedCopy, Explanation, LayerCause } from './operations/why.ts';
export { type ErrorCode, SkillCentralError } from './support/error.ts';
export type { Finding, ListedSkill, ListOptions, Reporter, Resource, SearchOptions, ServerOptions, ShownSkill };

/** Which project, and the surroundings. Each defaults to what the CLI would use. */
export interface ProjectOptions
  extends ScopeOptions,
    Partial<Pick<Context, 'cwd' | 'home' | 'env' | 'reporter' | 'signal'>> {}

export interface CatalogOptions extends ProjectOptions {
  /** Read just these folders, of which a later one outranks an earlier. */
  folders?: readonly string[];
}

/** The skills that an agent gets, as they were when it was opened. Their text is read when it is asked for. */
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

export const init = ofProject(async () => (await import('./operations/author/init.ts')).init);
export const install = ofProject(async () => (await import('./operations/install.ts')).install);
export const board = ofProject(async () => (await import('./operations/board.ts')).board);
export const doctor = ofProject(async () => (await import('./operations/doctor/doctor.ts')).doctor);
export const importSkills = ofProject(async () => (await import('./operations/import/import.ts')).importSkills);
export const add = ofList(async () => (await import('./operations/add/add.ts')).add);
export const listSource = ofList(async () => (await import('./operations/add/list-source.ts')).listSource);
export const outdated = ofList(async () => (await import('./operations/update/update.ts')).outdated);
export const update = ofList(async () => (await import('./operations/update/update.ts')).update);
export const remove = ofList(async () => (await import('./operations/remove.ts')).remove);
export const patch = ofList(async () => (await import('./operations/patch.ts')).patch);
export const connect = ofList(async () => (await import('./operations/connect/connect.ts')).connect);
export const trust = ofList(async () => (await import('./operations/trust.ts')).trust);
export const validate = ofList(async () => (await import('./operations/author/validate.ts')).validate);
export const why = ofOne(async () => (await import('./operations/why.ts')).why);
export const newSkill = ofOne(async () => (await import('./operations/author/new-skill.ts')).newSkill);
export const searchRegistries = ofOne(async () => (await import('./operations/search-registries.ts')).searchRegistries);

export function openCatalog(options: CatalogOptions = {}): Promise<Catalog> {
  return guarded(async () => catalogOf(await loadCatalog(projectOf(options), options)));
}

export function createMcpServer(options: CatalogOptions & ServerOptions = {}): Promise<EmbeddedServer> {
  return guarded(async () => {
    const { announcingFactory } = await import('./mcp/server.ts');
    const live = await openLiveCatalog(projectOf(options), options);
    return { factory: announcingFactory(live, options), close: () => live.close() };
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

/** Makes the library's function of an operation that takes only options. */
function ofProject<Options, Result>(
  load: () => Promise<(project: Project, options: Options) => Promise<Result>>,
): (options?: Options & ProjectOptions) => Promise<Result> {
  return (options = {} as Options & ProjectOptions) => guarded(async () => (await load())(projectOf(options), options));
}

/** The same for an operation on one id or query. */
function ofOne<Subject, Options, Result>(
  load: Loader<Subject, Options, Result>,
): (subject: Subject, options?: Options & ProjectOptions) => Promise<Result> {
  return (subject, options = {} as Options & ProjectOptions) =>
    guarded(async () => (await load())(projectOf(options), subject, options));
}

/** The same for an operation on a list of names, for which one name or none may be given. */
function ofList<Options, Result>(
  load: Loader<readonly string[], Options, Result>,
): (names?: string | readonly string[], options?: Options & ProjectOptions) => Promise<Result> {
  return (names = [], options) => ofOne(load)([names].flat(), options);
}

type Loader<Subject, Options, Result> = () => Promise<
  (project: Project, subject: Subject, options: Options) => Promise<Result>
>;

function projectOf(options: ProjectOptions): Project {
  const { cwd = '.', home = os.homedir(), env = process.env, reporter = silentReporter, signal } = options;
  return locateProject({ cwd: path.resolve(cwd), home, env, reporter, signal, interactive: false }, options);
}

/** Every failure reaches the caller as a `SkillCentralError`. */
function guarded<T>(work: () => Promise<T>): Promise<T> {
  return work().catch((error: unknown) => Promise.reject(toError(error)));
}
