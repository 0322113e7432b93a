import type { Config } from '../../project/config/config.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { describePin, type Lock, type LockedSource } from '../../project/lock/lock.ts';
import { pinStillFits } from '../../sources/resolve-pin.ts';
import { releasesAmong } from '../../sources/versions.ts';
import { own, unique } from '../../support/collections.ts';

export interface MergedLock {
  lock: Lock;
  /** The sources that the two sides disagree on. Git may have mixed their lines, so each is read again. */
  contested: Set<string>;
  /** Which pins were taken, and why. */
  notes: string[];
}

type Descends = (request: SourceRequest, commit: string, earlier: string) => Promise<boolean>;

/** Joins the two sides of a conflicted lock. The config, which a person merged, has the last word. */
export async function mergeLock(
  ours: Lock,
  theirs: Lock,
  sources: Config['sources'],
  descends: Descends,
): Promise<MergedLock> {
  const merged: MergedLock = { lock: { ...theirs, ...ours, sources: {} }, contested: new Set(), notes: [] };
  for (const name of unique([...Object.keys(ours.sources), ...Object.keys(theirs.sources)])) {
    const [a, b, request] = [own(ours.sources, name), own(theirs.sources, name), own(sources, name)];
    if (!a || !b || !request || JSON.stringify(a) === JSON.stringify(b)) {
      merged.lock.sources[name] = (a ?? b) as LockedSource;
      continue;
    }
    const [winner, reason] = await choosePin(a, b, request, descends);
    const loser = winner === a ? b : a;
    const skills = Object.entries({ ...loser.skills, ...winner.skills }).map(([id, skill]) => {
      const patch = skill.patch ?? own(loser.skills, id)?.patch;
      return [id, patch ? { ...skill, patch } : skill] as const;
    });
    merged.lock.sources[name] = { ...winner, skills: Object.fromEntries(skills) };
    merged.contested.add(name);
    if (a.commit !== b.commit)
      merged.notes.push(`Took ${describePin(winner)} of ${name} over ${describePin(loser)}: ${reason}`);
  }
  return merged;
}

async function choosePin(
  ours: LockedSource,
  theirs: LockedSource,
  request: SourceRequest,
  descends: Descends,
): Promise<[LockedSource, string]> {
  const fits = (side: LockedSource): boolean => side.request.git === request.git && pinStillFits(side, request);
  if (fits(ours) !== fits(theirs)) return [fits(ours) ? ours : theirs, 'only it meets the config'];
  const [newest, other] = releasesAmong(unique([ours.tag ?? '', theirs.tag ?? '']), request.tagPrefix);
  if (newest && other) return [newest.tag === ours.tag ? ours : theirs, 'it is the higher version'];
  if (ours.commit !== theirs.commit && (await descends(request, theirs.commit, ours.commit)))
    return [theirs, 'it is the later commit'];
  return [ours, 'the other is not known to be later; `update` moves to the newest'];
}
