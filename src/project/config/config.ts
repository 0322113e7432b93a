/** The effective settings. Every rule for how one scope's config adds to another's is here. */
import { type Layer, type LayerConfig, sourceLayersOf, stackLayers } from '../layers/layers.ts';
import { type Project, userProject } from '../project.ts';
import type { ConfigFile } from './config-file.ts';
import type { SourceRequest } from './request.ts';

/** A config file, and whose it is. */
export interface Scope {
  owner: Project;
  file: ConfigFile;
}

/** A value, and the owner of the file that gave it. */
export interface Setting<T> {
  value: T;
  owner: Project;
}

export interface Config {
  /** What was merged, the user's scope first. */
  scopes: readonly Scope[];
  /** The file that commands edit: the project's, or the user's under `--global`. */
  file: ConfigFile;
  /** Of all scopes. A later one of the same name replaces an earlier. */
  layers: Layer[];
  /** Of all scopes. */
  registries: Setting<string>[];
  /** Each scope's `policy.allow`. A source must pass them all. */
  policies: Setting<readonly string[]>[];
  /** `sources`, `sourceLayers` and `targets` are not merged, so that a lock does not depend on who runs the command. */
  sources: Record<string, SourceRequest>;
  sourceLayers: LayerConfig[];
  targets: string[];
}

/** Those whose files count for a project, in the order in which they are merged. */
export function ownersOf(project: Project): Project[] {
  return project.global ? [project] : [userProject(project.context), project];
}

export function mergeScopes(scopes: readonly Scope[]): Config {
  const { owner: project, file } = scopes.at(-1) as Scope;
  const fromAll = <T>(read: (one: ConfigFile) => T[]): Setting<T>[] =>
    scopes.flatMap((scope) => read(scope.file).map((value) => ({ value, owner: scope.owner })));
  return {
    scopes,
    file,
    layers: stackLayers(
      project,
      scopes.map((scope) => ({ owner: scope.owner, layers: scope.file.layers })),
    ),
    registries: fromAll(({ registries }) => registries),
    policies: fromAll(({ policy }) => (policy.allow ? [policy.allow] : [])),
    sources: file.sources,
    sourceLayers: sourceLayersOf(project, file.layers),
    targets: file.targets,
  };
}

/** The settings as they would be with these keys changed in the file. */
export function withEdits({ scopes, file }: Config, edits: Partial<ConfigFile>): Config {
  return mergeScopes(scopes.with(-1, { ...(scopes.at(-1) as Scope), file: { ...file, ...edits } }));
}
