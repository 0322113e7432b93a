import { commaList } from '../../skill/skill.ts';
import { toTreePath } from '../../skill/trees/file-tree.ts';
import { compact, own, sortedBy } from '../../support/collections.ts';

export interface Override {
  as?: string | undefined;
  layer?: string | undefined;
  tags?: string[] | undefined;
}

/** One entry of `sources` in the config: what a team asks of a repository. */
export interface SourceRequest {
  git: string;
  version?: string | undefined;
  ref?: string | undefined;
  tagPrefix?: string | undefined;
  path?: string | undefined;
  skills?: string[] | undefined;
  exclude?: string[] | undefined;
  layer?: string | undefined;
  tags?: string[] | undefined;
  overrides?: Record<string, Override> | undefined;
}

/** One spelling for each meaning, so that requests can be compared as text. */
export function normalizeRequest(request: SourceRequest): SourceRequest {
  const overrides = sortedBy(Object.entries(request.overrides ?? {}), ([id]) => id).map(
    ([id, { as, layer, tags }]) => [id, compact({ as, layer, tags: commaList(tags) })] as const,
  );
  return compact({
    git: request.git.trim(),
    version: request.version?.trim(),
    ref: request.ref?.trim(),
    tagPrefix: request.tagPrefix,
    path: toTreePath(request.path ?? '') || undefined,
    skills: commaList(request.skills),
    exclude: commaList(request.exclude),
    layer: request.layer,
    tags: commaList(request.tags),
    overrides: compact(Object.fromEntries(overrides)),
  });
}

export function isSameRequest(a: SourceRequest, b: SourceRequest): boolean {
  return JSON.stringify(normalizeRequest(a)) === JSON.stringify(normalizeRequest(b));
}

/** The layer that the config sets for a skill, as opposed to an inferred one. */
export function requestedLayer(request: SourceRequest, id: string): string | undefined {
  return own(request.overrides, id)?.layer ?? request.layer;
}

export function requestedTags(request: SourceRequest, id: string): string[] {
  return [...(request.tags ?? []), ...(own(request.overrides, id)?.tags ?? [])];
}

export function describeVersion({ version, ref }: SourceRequest): string {
  return version ?? ref ?? 'the default branch';
}

/** How to write a path in `skills`. A bare folder name would be read as an id, so it gets `./`. */
export function pathEntry(path: string): string {
  return path === '' ? '.' : isPathEntry(path) ? path : `./${path}`;
}

export function isPathEntry(entry: string): boolean {
  return /[/\\.]/.test(entry);
}
