import fs from 'node:fs';
import path from 'node:path';
import { hasManifest, PLUGIN } from '../../skill/scan/plugin-files.ts';
import { unique } from '../../support/collections.ts';
import type { Plan } from '../apply/plan.ts';
import type { Transaction } from '../transaction.ts';
import { linksToCache, recordedPlaces, targetFolders } from './places.ts';

/**
 * A native link shows whatever is swapped in behind it. So before the swap it is taken away from each skill that brings
 * an unaccepted plugin, and no kill can leave that plugin in an agent's sight. The sync that follows puts a copy there.
 */
export function unlinkUnacceptedPlugins({ project, config, receipt }: Transaction, { writes, removals }: Plan): void {
  const unaccepted = writes.filter(
    ({ wanted, content }) => !wanted.locked.accepted?.includes(PLUGIN) && hasManifest([...content.manifest.keys()]),
  );
  if (unaccepted.length === 0) return;
  // A slot that is given up may become an alias of one of them.
  const slots = new Set([...unaccepted, ...removals].map(({ name }) => name));
  const recorded = [...recordedPlaces(project, receipt).entries.keys()].map((place) => path.dirname(place));
  for (const folder of unique([...targetFolders(project, config.targets), ...recorded])) {
    for (const [link, slot] of linksToCache(project, folder)) if (slots.has(slot)) fs.unlinkSync(link);
  }
}
