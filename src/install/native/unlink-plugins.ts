import fs from 'node:fs';
import path from 'node:path';
import { acceptedCodes } from '../../project/lock/lock.ts';
import { hasManifest, PLUGIN } from '../../skill/scan/plugin-files.ts';
import { unique } from '../../support/collections.ts';
import type { Plan } from '../apply/plan.ts';
import type { Transaction } from '../transaction.ts';
import { linksToCache, recordedPlaces, targetFolders } from './places.ts';

/**
 * Removes the native links to each skill that is about to get an unaccepted plugin. This comes before the swap, so that
 * an agent never sees that plugin, even if we are killed. The sync that follows puts a copy without it in their place.
 */
export function unlinkUnacceptedPlugins({ project, config, receipt }: Transaction, { writes, removals }: Plan): void {
  const unaccepted = writes.filter(
    ({ wanted, content }) =>
      !acceptedCodes(wanted.locked).includes(PLUGIN) && hasManifest([...content.manifest.keys()]),
  );
  if (unaccepted.length === 0) return;
  // A slot that is given up may become an alias of one of them.
  const slots = new Set([...unaccepted, ...removals].map(({ name }) => name));
  const recorded = [...recordedPlaces(project, receipt).entries.keys()].map((place) => path.dirname(place));
  for (const folder of unique([...targetFolders(project, config.targets), ...recorded])) {
    for (const [link, slot] of linksToCache(project, folder)) if (slots.has(slot)) fs.unlinkSync(link);
  }
}
