import { authoredIdsOf } from '../../catalog/authored-ids.ts';
import { type Config, withEdits } from '../../project/config/config.ts';
import { withExclusions } from '../../project/config/edit-request.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { type Lock, type LockedSkill, type LockedSource, lockedSkillsOf } from '../../project/lock/lock.ts';
import { lockDrift } from '../../project/lock/lock-drift.ts';
import { descendsFrom } from '../../sources/git/ancestry.ts';
import { SOURCES_AT_ONCE } from '../../sources/remote.ts';
import { keptPin, resolvePin } from '../../sources/resolve-pin.ts';
import { mapSideBySide, own } from '../../support/collections.ts';
import type { SkillCentralError } from '../../support/error.ts';
import { type Finding, warning } from '../../support/finding.ts';
import type { LockIntent } from '../intent.ts';
import { refuseLostConfig } from '../lost-config.ts';
import type { Transaction } from '../transaction.ts';
import { type Claim, type LeftOut, settleClashes } from './clashes.ts';
import { type MergedLock, mergeLock } from './merge-lock.ts';
import { type ResolvedSource, resolveSource } from './resolve-source.ts';

/** The config and the lock as they should be, patches and acceptances aside. */
export interface ResolvedLock {
  config: Config;
  lock: Lock;
  /** The lock before any source was read afresh. After a merge conflict, both sides joined. */
  previous: Lock;
  /** The sources that were read afresh. */
  sources: Map<string, ResolvedSource>;
  leftOut: LeftOut[];
  /** Ids that the project authors. Known only when a source was read afresh. */
  authoredIds: ReadonlySet<string>;
  findings: Finding[];
  clash?: SkillCentralError | undefined;
}

type ChangingIntent = Extract<LockIntent, { config: Config }>;

/** Resolves the sources that the config or the intent changed, side by side, and keeps the rest. Writes nothing. */
export async function resolveLock(
  transaction: Transaction,
  intent: ChangingIntent,
  accept: readonly string[] = [],
): Promise<ResolvedLock> {
  const { project } = transaction;
  const { config, only } = intent;
  const pins = intent.to === 'follow' ? intent.pins : undefined;
  const { lock: previous, contested } = await startingLock(transaction, config);
  const drift = lockDrift(config, previous);
  const touchesDrift = [...drift.keys()].some((name) => only?.has(name) !== false);
  if (intent.to !== 'remove' && touchesDrift) await refuseLostConfig(transaction);

  // An acceptance covers what a full scan finds, so its source is read again too.
  const accepting = lockedSkillsOf(previous).filter(
    ({ id, servedId }) => accept.includes(id) || accept.includes(servedId),
  );
  const hasChanged = (name: string): boolean =>
    drift.has(name) || pins?.has(name) === true || accepting.some(({ source }) => source === name);
  const isStale = (name: string): boolean => contested.has(name) || (only?.has(name) !== false && hasChanged(name));
  const stale = Object.entries(config.sources).filter(([name]) => isStale(name));

  const sources = new Map(
    await mapSideBySide(stale, SOURCES_AT_ONCE, async ([name, request]) => {
      const locked = own(previous.sources, name);
      const kept = pins?.has(name) ? undefined : keptPin(locked, request, project.root);
      const pin = pins?.get(name) ?? kept ?? (await resolvePin((await transaction.remotes())(request.git), request));
      const verify = kept !== undefined && !contested.has(name);
      const resolution = { name, request, pin, layers: config.sourceLayers, previous: locked, verify };
      return [name, await resolveSource(transaction, resolution)] as const;
    }),
  );
  const entries = [
    ...Object.entries(previous.sources).filter(([name]) => !isStale(name)),
    ...Array.from(sources, ([name, { locked }]) => [name, locked] as const),
  ];
  const authoredIds = sources.size > 0 ? await authoredIdsOf(project) : new Set<string>();
  const findings = [...sources.values()].flatMap((source) => source.findings);
  const lock = { ...previous, sources: Object.fromEntries(entries) };
  return withoutTakenIds({ config, lock, previous, sources, leftOut: [], authoredIds, findings }, intent);
}

async function startingLock(transaction: Transaction, config: Config): Promise<MergedLock> {
  const { ours, conflict } = transaction.lock;
  if (!conflict) return { lock: ours, contested: new Set(), notes: [] };
  const merged = await mergeLock(ours, conflict.theirs, config.sources, async ({ git }, commit, earlier) =>
    descendsFrom((await transaction.remotes())(git), commit, earlier),
  );
  for (const note of merged.notes) transaction.project.context.reporter.note(note);
  return merged;
}

/** Leaves out the new skills whose id is taken and that may be left out. Any other clash stops the command. */
function withoutTakenIds(resolved: ResolvedLock, intent: ChangingIntent): ResolvedLock {
  const { config, lock, sources, authoredIds } = resolved;
  const skipsExisting = intent.to === 'skip existing';
  const claimOf = ({ source, id, servedId }: LockedSkill): Claim => {
    const skill = sources.get(source)?.skills.get(id);
    if (!skill) return 'locked';
    // After a merge both sources have the id in the lock, and the one that is being added again yields.
    if (skill.was === id) return skipsExisting && !authoredIds.has(servedId) ? 'optional' : 'locked';
    return skipsExisting || skill.isUnrequested ? 'optional' : 'asked';
  };
  const { leftOut, error } = settleClashes(lockedSkillsOf(lock), { layers: config.sourceLayers, authoredIds, claimOf });

  const [requests, locked, narrowed] = [{ ...config.sources }, { ...lock.sources }, new Map(sources)];
  for (const [name, source] of sources) {
    const ids = leftOut.flatMap(({ skill }) => (skill.source === name ? skill.id : []));
    if (ids.length === 0) continue;
    const isKept = ([id]: [string, unknown]): boolean => !ids.includes(id);
    const request: SourceRequest = skipsExisting ? withExclusions(source.locked.request, ids) : source.locked.request;
    const entry: LockedSource = {
      ...source.locked,
      request,
      skills: Object.fromEntries(Object.entries(source.locked.skills).filter(isKept)),
    };
    [requests[name], locked[name]] = [request, entry];
    narrowed.set(name, { ...source, locked: entry, skills: new Map([...source.skills].filter(isKept)) });
  }
  return {
    ...resolved,
    config: withEdits(config, { sources: requests }),
    lock: { ...lock, sources: locked },
    sources: narrowed,
    leftOut,
    findings: [...resolved.findings, ...leftOut.map(takenWarning)],
    clash: error,
  };
}

function takenWarning({ skill: { source, id, from }, takenBy }: LeftOut): Finding {
  const message = `left out \`${id}\` of \`${source}\`: ${takenBy ? `\`${takenBy}\` has` : 'this project authors'} that id`;
  const hint = `to have both, run \`skill-central add ${from.request.git} --skill ${id} --rename ${id}=<new-id>\``;
  return warning('ID_TAKEN', message, hint);
}
