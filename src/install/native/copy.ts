import fs from 'node:fs';
import type { Catalog, CatalogEntry, Install } from '../../catalog/catalog.ts';
import { deliver, isDeliveredAsStored } from '../../catalog/deliver/deliver.ts';
import { recordsOf } from '../../catalog/edits.ts';
import { hasManifest, type Plugin, pluginIn, withoutPlugin } from '../../skill/scan/plugin-files.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { type Acceptances, mayRunPlugin } from './acceptances.ts';

/** A skill as real files in a native folder. */
export interface NativeCopy {
  files: SkillFile[];
  /** The plugin files that were left out, because nobody has accepted them. */
  heldBack?: Plugin | undefined;
}

/** The copy that a skill needs, or nothing if a link to its folder will do. */
export async function copyNeededFor(
  catalog: Catalog,
  entry: CatalogEntry,
  acceptedIn: Acceptances,
): Promise<NativeCopy | undefined> {
  const { install } = entry;
  if (isDeliveredAsStored(entry) && (!install || !isPlugin(install) || mayRunPlugin(entry, acceptedIn)))
    return undefined;
  const { files: whole } = await readCopy(catalog, entry);
  const plugin = pluginIn(whole);
  return !plugin || mayRunPlugin(entry, acceptedIn)
    ? { files: whole }
    : { files: withoutPlugin(whole), heldBack: plugin };
}

/** The whole skill, which also takes the place of a link on a disk that allows none. */
export async function readCopy(catalog: Catalog, entry: CatalogEntry): Promise<NativeCopy> {
  return { files: await deliver(catalog, entry, (delivery) => delivery.folder(() => isDeliveredAsStored(entry))) };
}

/** One skill that cannot be read must not hold up the rest. */
export function attempt(
  reading: Promise<NativeCopy | undefined>,
): Promise<{ copy?: NativeCopy | undefined; failure?: Finding | undefined }> {
  return reading.then(
    (copy) => ({ copy }),
    (error) => ({ failure: findingOf(error, 'warning') }),
  );
}

/** A link would show what is on disk too, which may be more than the receipt lists. */
function isPlugin(install: Install): boolean {
  const written = recordsOf(install)[0]?.files.map((file) => file.path) ?? [];
  return hasManifest([...written, ...fs.readdirSync(install.folder)]);
}
