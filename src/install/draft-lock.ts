import type { Config } from '../project/config.ts';
import { withExclusions } from '../project/edit-request.ts';
import { ownLayers } from '../project/layers.ts';
import { type Lock, type Placement, placementsOf } from '../project/lock.ts';
import { lockDrift } from '../project/lock-drift.ts';
import { descendsFrom } from '../sources/ancestry.ts';
import { openToInstall } from '../sources/remote.ts';
import { keptPin, resolvePin } from '../sources/resolve-pin.ts';
import { mapSideBySide, own } from '../support/collections.ts';
import type { SkillCentralError } from '../support/error.ts';
import { warning } from '../support/finding.ts';
import { type LeftOut, type Standing, settleClashes } from './clashes.ts';
import { type Intent, SOURCES_AT_ONCE } from './intent.ts';
import { refuseLostConfig } from './lost-config.ts';
import { type MergedLock, mergeLock } from './merge-lock.ts';
import type { SourceDraft } from './resolve-source.ts';
import type { Workspace } from './workspace.ts';

/** The config and the lock as they should be. */
export interface LockDraft {
  config: Config;
  lock: Lock;
  /** The sources that were read afresh. */
  drafts: Map<string, SourceDraft>;
  leftOut: LeftOut[];
  /** Ids that the project authors. Known only when a source was read afresh. */
  authoredIds: ReadonlySet<string>;
  clash?: SkillCentralError | undefined;
  /** The lock before any source was read afresh. After a merge conflict, both sides joined. */
  previous: Lock;
}

/** Resolves what the config or the intent changed, side by side, and keeps the rest of the lock. Writes nothing. */
export async function draftLock(workspace: Workspace, intent: Intent): Promise<LockDraft> {
  const config = structuredClone(intent.config ?? workspace.config);
  const layers = ownLayers(workspace.project, config.layers);
  const { lock: previous, rivals } = await startingLock(workspace, config);
  const lock = structuredClone(previous);
  const drift = lockDrift(config.sources, layers, lock);
  const inScope = (name: string): boolean => intent.only?.has(name) !== false || rivals.has(name);
  if (!intent.removes && drift.size > 0) await refuseLostConfig(workspace);
  const accepts = (name: string): boolean =>
    placementsOf(lock).some(
      ({ source, id, servedId }) => source === name && [id, servedId].some((one) => intent.accept?.includes(one)),
    );
  const stale = Object.entries(config.sources).filter(
    ([name]) =>
      inScope(name) &&
      (drift.has(name) || rivals.has(name) || intent.pins?.has(name) || (intent.accept?.length && accepts(name))),
  );

  let isWaiting = stale.length > 0;
  // The first request to a remote is mostly waiting, so it goes out before this begins.
  const meanwhile = new Promise(setImmediate).then(async () =>
    (await import('./head-start.ts')).headStart(workspace, layers, stale.length > 0, () => isWaiting),
  );
  const resolved = await mapSideBySide(stale, SOURCES_AT_ONCE, async ([name, request]) => {
    const [locked, given] = [own(lock.sources, name), intent.pins?.get(name)];
    const kept = given ? undefined : keptPin(locked, request, workspace.project.root);
    const remote = openToInstall(await workspace.remotes(), request);
    const pin = given ?? kept ?? (await resolvePin(remote, request));
    isWaiting = false;
    const resolution = {
      name,
      request,
      pin,
      layers,
      previous: locked,
      verify: kept !== undefined && !rivals.has(name),
    };
    return [name, await (await meanwhile).resolveSource(workspace, resolution)] as const;
  });
  const drafts = new Map(resolved);
  for (const name of drift.keys()) if (inScope(name) && !own(config.sources, name)) delete lock.sources[name];
  for (const [name, { locked }] of drafts) lock.sources[name] = locked;

  const { authoredIds } = await meanwhile;
  const standingOf = ({ source, id, servedId }: Placement): Standing => {
    const skill = drafts.get(source)?.skills.get(id);
    if (!skill) return 'locked';
    // After a merge both rivals are locked, and the source being added again is the one that yields.
    if (skill.was === id) return intent.skipExisting && !authoredIds.has(servedId) ? 'optional' : 'locked';
    return intent.skipExisting || skill.isUnasked ? 'optional' : 'asked';
  };
  const { leftOut, error } = settleClashes(placementsOf(lock), { layers, authoredIds, standingOf });
  for (const left of leftOut) leaveOut(workspace, left, { config, drafts }, intent.skipExisting === true);
  return { config, lock, drafts, leftOut, authoredIds, clash: error, previous };
}

async function startingLock(workspace: Workspace, config: Config): Promise<MergedLock> {
  const { ours, conflict } = workspace.lock;
  if (!conflict) return { lock: ours, rivals: new Set(), notes: [] };
  const merged = await mergeLock(ours, conflict.theirs, config.sources, async ({ git }, commit, earlier) =>
    descendsFrom((await workspace.remotes())(git), commit, earlier),
  );
  for (const note of merged.notes) workspace.project.context.reporter.note(note);
  return merged;
}

function leaveOut(
  { project }: Workspace,
  { placement, takenBy }: LeftOut,
  { config, drafts }: Pick<LockDraft, 'config' | 'drafts'>,
  forGood: boolean,
): void {
  const { source, id, from } = placement;
  delete from.skills[id];
  drafts.get(source)?.skills.delete(id);
  if (forGood) config.sources[source] = from.request = withExclusions(from.request, [id]);
  const message = `left out \`${id}\` of \`${source}\`: ${takenBy ? `\`${takenBy}\` has` : 'this project authors'} that id`;
  project.context.reporter.warn(
    warning(
      'ID_TAKEN',
      message,
      `to have both, run \`skill-central add ${from.request.git} --skill ${id} --rename ${id}=<new-id>\``,
    ),
  );
}
