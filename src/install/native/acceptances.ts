import type { CatalogEntry } from '../../catalog/catalog.ts';
import { acceptedCodes, entryOf, type Lock } from '../../project/lock/lock.ts';
import { readLockSides } from '../../project/lock/read-lock.ts';
import { PLUGIN } from '../../skill/scan/plugin-files.ts';

/** The codes of the findings that a person has accepted in a skill. */
export type Acceptances = (entry: CatalogEntry) => readonly string[];

/** Reads each scope's lock once, on first need. */
export function acceptances(): Acceptances {
  const locks = new Map<boolean, Lock>();
  return ({ install }) => {
    if (!install) return [];
    const { owner, source, upstreamId } = install;
    const lock = locks.get(owner.global) ?? readLockSides(owner).ours;
    locks.set(owner.global, lock);
    const entry = entryOf(lock, { source, id: upstreamId });
    return entry ? acceptedCodes(entry) : [];
  };
}

/** An authored folder is trusted as the person's own work. An archive is not, since nobody may have looked inside. */
export function mayRunPlugin(entry: CatalogEntry, acceptedIn: Acceptances): boolean {
  return entry.install ? acceptedIn(entry).includes(PLUGIN) : entry.packaging !== 'archive';
}
