import { toTreePath } from '../../skill/trees/file-tree.ts';
import { fromLockPath, type LockedSkill } from '../lock/lock.ts';
import { normalizeRequest, type SourceRequest } from './request.ts';

export function withExclusions(request: SourceRequest, ids: readonly string[]): SourceRequest {
  return normalizeRequest({ ...request, exclude: [...(request.exclude ?? []), ...ids] });
}

/** The request less these skills, or nothing if they were all that it asked for. */
export function withoutSkills(request: SourceRequest, removed: readonly LockedSkill[]): SourceRequest | undefined {
  const ids = removed.map(({ id }) => id);
  const staying = Object.entries(removed[0]?.from.skills ?? {}).filter(([id, { via }]) => !ids.includes(id) && !via);
  if (staying.length === 0) return undefined;
  const names = (entry: string, id: string, path: string): boolean =>
    entry === id || toTreePath(entry) === fromLockPath(path);
  const skills = request.skills?.filter((entry) => !removed.some(({ id, locked }) => names(entry, id, locked.path)));
  // Taking an id out of the list is enough, unless a glob or a folder would still select the skill.
  const isExact = skills?.every((entry) => staying.some(([id, { path }]) => names(entry, id, path)));
  const overrides = Object.fromEntries(Object.entries(request.overrides ?? {}).filter(([id]) => !ids.includes(id)));
  const narrowed = { ...request, overrides, skills: skills?.length === 0 ? staying.map(([id]) => id) : skills };
  return withExclusions(
    narrowed,
    removed.filter(({ locked }) => !isExact || locked.via).map(({ id }) => id),
  );
}

/** Whether `request` may select something that `other` does not. */
export function maySelectMore(request: SourceRequest, other: SourceRequest): boolean {
  const includesAll = (list: readonly string[], items: readonly string[]): boolean =>
    items.every((item) => list.includes(item));
  const namesNoMore = includesAll(other.skills ?? ['*'], request.skills ?? ['*']);
  return request.path !== other.path || !namesNoMore || !includesAll(request.exclude ?? [], other.exclude ?? []);
}
