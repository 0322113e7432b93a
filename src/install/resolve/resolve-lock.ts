import type { ConfigFile } from '../../project/config/config-file.ts';
import { withExclusions } from '../../project/config/edit-request.ts';
import { ownLayers } from '../../project/layers/layers.ts';
import { type Lock, type LockedSkill, lockedSkillsOf } from '../../project/lock/lock.ts';
import { lockDrift } from '../../project/lock/lock-drift.ts';
import { descendsFrom } from '../../sources/git/ancestry.ts';
import { openToInstall } from '../../sources/remote.ts';
import { keptPin, resolvePin } from '../../sources/resolve-pin.ts';
import { mapSideBySide, own } from '../../support/collections.ts';
import type { SkillCentralError } from '../../support/error.ts';
import { warning } from '../../support/finding.ts';
import { type Intent, SOURCES_AT_ONCE } from '../intent.ts';
import { refuseLostConfig } from '../lost-config.ts';
import type { Transaction } from '../transaction.ts';
import { type LeftOut, type Standing, settleClashes } from './clashes.ts';
import { type MergedLock, mergeLock } from './merge-lock.ts';
import type { ResolvedSource } from './resolve-source.ts';

/** The config and the lock as they should be. */
export interface ResolvedLock {
  config: ConfigFile;
  lock: Lock;
  /** The sources that were read afresh. */
  drafts: Map<string, ResolvedSource>;
  leftOut: LeftOut[];
  /** Ids that the project authors. Known only when a source was read afresh. */
  authoredIds: ReadonlySet<string>;
  clash?: SkillCentralError | undefined;
  /** The lock before any source was read afresh. After a merge conflict, both sides joined. */
  previous: Lock;
}

/** Resolves what the config or the intent changed, side by side, and keeps the rest of the lock. Writes nothing. */
export async function resolveLock(transaction: Transaction, intent: Intent): Promise<ResolvedLock> {
  const config = structuredClone(intent.config ?? transaction.config);
  const layers = ownLayers(transaction.project, config.layers);
  const { lock: previous, rivals } = await startingLock(transaction, config);
  const lock = structuredClone(previous);
  const drift = lockDrift(config.sources, layers, lock);
  const inScope = (name: string): boolean => intent.only?.has(name) !== false || rivals.has(name);
  if (!intent.removes && drift.size > 0) await refuseLostConfig(transaction);
  const accepts = (name: string): boolean =>
    lockedSkillsOf(lock).some(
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
    (await import('../head-start.ts')).headStart(transaction, layers, stale.length > 0, () => isWaiting),
  );
  const resolved = await mapSideBySide(stale, SOURCES_AT_ONCE, async ([name, request]) => {
    const [locked, given] = [own(lock.sources, name), intent.pins?.get(name)];
    const kept = given ? undefined : keptPin(locked, request, transaction.project.root);
    const remote = openToInstall(await transaction.remotes(), request);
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
    return [name, await (await meanwhile).resolveSource(transaction, resolution)] as const;
  });
  const drafts = new Map(resolved);
  for (const name of drift.keys()) if (inScope(name) && !own(config.sources, name)) delete lock.sources[name];
  for (const [name, { locked }] of drafts) lock.sources[name] = locked;

  const { authoredIds } = await meanwhile;
  const standingOf = ({ source, id, servedId }: LockedSkill): Standing => {
    const skill = drafts.get(source)?.skills.get(id);
    if (!skill) return 'locked';
    // After a merge both rivals are locked, and the source being added again is the one that yields.
    if (skill.was === id) return intent.skipExisting && !authoredIds.has(servedId) ? 'optional' : 'locked';
    return intent.skipExisting || skill.isUnasked ? 'optional' : 'asked';
  };
  const { leftOut, error } = settleClashes(lockedSkillsOf(lock), { layers, authoredIds, standingOf });
  for (const left of leftOut) leaveOut(transaction, left, { config, drafts }, intent.skipExisting === true);
  return { config, lock, drafts, leftOut, authoredIds, clash: error, previous };
}

async function startingLock(transaction: Transaction, config: ConfigFile): Promise<MergedLock> {
  const { ours, conflict } = transaction.lock;
  if (!conflict) return { lock: ours, rivals: new Set(), notes: [] };
  const merged = await mergeLock(ours, conflict.theirs, config.sources, async ({ git }, commit, earlier) =>
    descendsFrom((await transaction.remotes())(git), commit, earlier),
  );
  for (const note of merged.notes) transaction.project.context.reporter.note(note);
  return merged;
}

function leaveOut(
  { project }: Transaction,
  { placement, takenBy }: LeftOut,
  { config, drafts }: Pick<ResolvedLock, 'config' | 'drafts'>,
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
