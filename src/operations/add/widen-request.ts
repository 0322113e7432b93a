import type { DiscoveredSource } from '../../install/resolve/discover-source.ts';
import { matchRequest } from '../../install/resolve/match-request.ts';
import { type Override, pathEntry, type SourceRequest } from '../../project/config/request.ts';
import { fromLockPath, type LockedSource } from '../../project/lock/lock.ts';
import { type DiscoveredSkill, without } from '../../skill/discovery/settle-ids.ts';
import { own, unique } from '../../support/collections.ts';

/** One request that selects both what the config `had` and what `add` was `asked` for. Both see the same commit. */
export function widenRequest(had: DiscoveredSource, asked: DiscoveredSource, locked?: LockedSource): SourceRequest {
  const lockedIds = new Map(Object.entries(locked?.skills ?? {}).map(([id, { path }]) => [fromLockPath(path), id]));
  const { skills, path, exclude, layer, tags, overrides } = asked.request;
  // A command that only sets a layer, a tag or a name asks for no more skills.
  const onlyAdjusts = !(skills ?? path ?? exclude) && (layer ?? tags ?? overrides) !== undefined;
  const selection = onlyAdjusts
    ? {}
    : { ...widenSelection(had, asked, lockedIds), exclude: narrowExclusions(had, asked) };
  return { ...had.request, ...selection, ...mergeSettings(had, asked, lockedIds) };
}

function widenSelection(
  had: DiscoveredSource,
  asked: DiscoveredSource,
  lockedIds: ReadonlyMap<string, string>,
): Pick<SourceRequest, 'path' | 'skills'> {
  const [hadSkills, askedSkills] = [picks(had, { exclude: [] }), picks(asked, { exclude: [] })];
  const { unmatched, named } = matchRequest(asked);
  const isSamePath = had.request.path === asked.request.path;
  if (asked.request.skills === undefined && (isSamePath || asked.request.path === undefined)) {
    // `*` leaves out the skills that are installed only by name, so those stay listed.
    const beyond = without(hadSkills, askedSkills).map(({ path }) => pathEntry(path));
    return { path: asked.request.path, skills: beyond.length > 0 ? ['*', ...beyond] : undefined };
  }
  // A skill that an update left out for its id is listed when it is asked for, so that the clash is reported.
  const wasLeftOut = picks(had).some(({ path }) => named.has(path) && !lockedIds.has(path));
  if (unmatched.length === 0 && askedSkills.length > 0 && without(askedSkills, hadSkills).length === 0 && !wasLeftOut)
    return {};

  const entriesOf = ({ request }: DiscoveredSource, picked: DiscoveredSkill[]): string[] => {
    if (isSamePath || request.path === undefined) return request.skills ?? ['*'];
    return request.skills ? picked.map(({ path }) => pathEntry(path)) : [pathEntry(request.path)];
  };
  const skills = unique([...entriesOf(had, hadSkills), ...entriesOf(asked, askedSkills), ...unmatched]);
  return { path: isSamePath ? had.request.path : undefined, skills };
}

/** An exclusion that covers a skill that is asked for is replaced by the ids of the other skills that it covers. */
function narrowExclusions(had: DiscoveredSource, asked: DiscoveredSource): string[] {
  // `--exclude` alone adds to the exclusions, and takes none back.
  const askedSkills = asked.request.exclude && !asked.request.skills ? [] : picks(asked);
  const kept = (had.request.exclude ?? []).flatMap((entry) => {
    const covered = picks(had, { skills: [entry], exclude: [] });
    const others = without(covered, askedSkills);
    return others.length === covered.length ? entry : others.map(({ id }) => id);
  });
  return unique([...kept, ...(asked.request.exclude ?? [])]);
}

/** `--layer` and `--tag` go to the source when the whole of it is asked for, and else to the skills that are. */
function mergeSettings(
  had: DiscoveredSource,
  asked: DiscoveredSource,
  lockedIds: ReadonlyMap<string, string>,
): Pick<SourceRequest, 'layer' | 'tags' | 'overrides'> {
  const overrides = { ...had.request.overrides };
  const override = (id: string, change: Override): void => {
    const old = own(overrides, id);
    overrides[id] = {
      as: change.as ?? old?.as,
      layer: change.layer ?? old?.layer,
      tags: [...(old?.tags ?? []), ...(change.tags ?? [])],
    };
  };
  for (const [id, change] of Object.entries(asked.request.overrides ?? {})) override(id, change);
  const layer = asked.request.layer === had.request.layer ? undefined : asked.request.layer;
  const tags = asked.request.tags?.filter((tag) => !had.request.tags?.includes(tag)) ?? [];
  if (asked.request.skills === undefined && without(picks(had), picks(asked, { exclude: [] })).length === 0) {
    return { overrides, layer: layer ?? had.request.layer, tags: [...(had.request.tags ?? []), ...tags] };
  }
  for (const { id, path } of picks(asked)) override(lockedIds.get(path) ?? id, { layer, tags });
  return { overrides };
}

function picks(...request: Parameters<typeof matchRequest>): DiscoveredSkill[] {
  return matchRequest(...request).picked;
}
