/**
 * Listing a folder costs four times its `stat`, and adding or removing a file shows in the folder's change time.
 * So a skill that was once found unedited need not be looked into while its change times stay.
 */
import { lstatIfThere, onDisk } from '../../support/disk/files.ts';
import { isSettled } from '../../support/disk/stamp.ts';

/** The sum of the change times of some paths in a folder, which any change to them moves, and those paths. */
export type Sighting = [changeTimes: number, ...paths: string[]];

/** Nothing unless all were settled by `time`, and so are as they were when looked into after it. */
export function sightingOf(folder: string, paths: readonly string[], time: number): Sighting | undefined {
  let sum = 0;
  for (const path of paths) {
    const stats = lstatIfThere(onDisk(folder, path));
    if (!stats || stats.ctimeMs > time || !isSettled(stats, time)) return undefined;
    sum += stats.ctimeMs;
  }
  return [sum, ...paths];
}

export function stillHolds(sighting: Sighting | undefined, folder: string): boolean {
  if (!sighting) return false;
  const [changeTimes, ...paths] = sighting;
  try {
    const changeTime = (path: string): number => lstatIfThere(onDisk(folder, path))?.ctimeMs ?? Number.NaN;
    return paths.reduce((sum, path) => sum + changeTime(path), 0) === changeTimes;
  } catch {
    return false;
  }
}
