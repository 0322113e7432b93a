import { select } from '../../install/resolve/select.ts';
import type { Survey } from '../../install/resolve/survey.ts';
import { type Override, pathEntry, type SourceRequest } from '../../project/config/request.ts';
import { fromLockPath, type LockedSource } from '../../project/lock/lock.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { own, unique } from '../../support/collections.ts';

/** A request, with what it sees of the repository. */
export interface Side {
  request: SourceRequest;
  survey: Survey;
}

/** One request for everything that `had` selects and everything that `asked` does. */
export function widenRequest(had: Side, asked: Side, locked: LockedSource | undefined): SourceRequest {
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
  had: Side,
  asked: Side,
  lockedIds: ReadonlyMap<string, string>,
): Pick<SourceRequest, 'path' | 'skills'> {
  const [hadFinds, askedFinds] = [picks(had, { exclude: undefined }), picks(asked, { exclude: undefined })];
  const { unmatched, named } = select(asked.survey, asked.request);
  const isSamePath = had.request.path === asked.request.path;
  if (asked.request.skills === undefined && (isSamePath || asked.request.path === undefined)) {
    // `*` leaves out the skills that are installed only by name, so those stay listed.
    const beyond = without(hadFinds, askedFinds).map(({ path }) => pathEntry(path));
    return { path: asked.request.path, skills: beyond.length > 0 ? ['*', ...beyond] : undefined };
  }
  // A skill that an update left out is listed when asked for, so that its clash comes up.
  const wasLeftOut = picks(had).some(({ path }) => named.has(path) && !lockedIds.has(path));
  if (unmatched.length === 0 && askedFinds.length > 0 && without(askedFinds, hadFinds).length === 0 && !wasLeftOut)
    return {};

  const entriesOf = ({ request }: Side, finds: DiscoveredSkill[]): string[] => {
    if (isSamePath || request.path === undefined) return request.skills ?? ['*'];
    return request.skills ? finds.map(({ path }) => pathEntry(path)) : [pathEntry(request.path)];
  };
  const skills = unique([...entriesOf(had, hadFinds), ...entriesOf(asked, askedFinds), ...unmatched]);
  return { path: isSamePath ? had.request.path : undefined, skills };
}

/** An exclusion that covers a skill now asked for gives way to the ids of the others that it covered. */
function narrowExclusions(had: Side, asked: Side): string[] {
  // `--exclude` alone adds to the exclusions, and takes none back.
  const askedFinds = asked.request.exclude && !asked.request.skills ? [] : picks(asked);
  const kept = (had.request.exclude ?? []).flatMap((entry) => {
    const covered = picks(had, { skills: [entry], exclude: undefined });
    const others = without(covered, askedFinds);
    return others.length === covered.length ? entry : others.map(({ id }) => id);
  });
  return unique([...kept, ...(asked.request.exclude ?? [])]);
}

/** `--layer` and `--tag` go to the source when the whole of it is asked for, and else to the skills that are. */
function mergeSettings(
  had: Side,
  asked: Side,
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
  if (asked.request.skills === undefined && without(picks(had), picks(asked, { exclude: undefined })).length === 0) {
    return { overrides, layer: layer ?? had.request.layer, tags: [...(had.request.tags ?? []), ...tags] };
  }
  for (const { id, path } of picks(asked)) override(lockedIds.get(path) ?? id, { layer, tags });
  return { overrides };
}

function picks({ request, survey }: Side, change: Partial<SourceRequest> = {}): DiscoveredSkill[] {
  return select(survey, { ...request, ...change }).picked;
}

function without(finds: readonly DiscoveredSkill[], others: readonly DiscoveredSkill[]): DiscoveredSkill[] {
  const paths = new Set(others.map(({ path }) => path));
  return finds.filter(({ path }) => !paths.has(path));
}
