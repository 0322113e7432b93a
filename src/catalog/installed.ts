import { type Layer, STANDARD_LAYERS } from '../project/layers.ts';
import { type Project, shown } from '../project/project.ts';
import { folderTree } from '../skill/folder-tree.ts';
import { isSkillMd } from '../skill/skill.ts';
import { unique } from '../support/collections.ts';
import { onDisk } from '../support/files.ts';
import type { CatalogEntry, Install } from './catalog.ts';
import { compareWithReceipt } from './edits.ts';
import { type Indexed, indexSkill, type Reading } from './reading.ts';
import type { Served } from './served.ts';
import { type Sighting, sightingOf, stillHolds } from './sighting.ts';

type InstalledRow = [summary: Indexed, seenUnedited?: Sighting];

/** The skills that a scope's lock pins and its cache holds. */
export async function installedEntries(
  reading: Reading,
  owner: Project,
  layers: readonly Layer[],
): Promise<CatalogEntry[]> {
  const { index, observer, findings, notInstalled } = reading;
  const lockStamp = observer.stampOfAll([owner.configFile, owner.lockFile, owner.receiptFile]);
  if (lockStamp === 'none,none,none') return [];
  const remembered = index.recall<Served>(owner.lockFile, lockStamp);
  const served = remembered ?? index.store(owner.lockFile, lockStamp, (await import('./served.ts')).readServed(owner));

  const tree = folderTree(owner.cacheFolder);
  const label = shown(reading.project, owner.cacheFolder);
  const layersByName = new Map(layers.map((layer) => [layer.name, layer]));
  const entries: CatalogEntry[] = [];
  for (const { state, skills } of served) {
    reading.sources.push(state);
    const pin = { git: state.git, tag: state.tag, commit: state.commit as string };
    for (const [
      id,
      layerName,
      path,
      main,
      writtenStamp,
      { upstreamId = id, configured, tags, inferredFrom, via, patched = false },
    ] of skills) {
      const slot = `${layerName}/${id}`;
      const folder = onDisk(owner.cacheFolder, slot);
      const mainFile = onDisk(folder, main);
      const stamp = main === '' ? 'none' : observer.stamp(mainFile);
      if (stamp === 'none') {
        notInstalled.push(id);
        continue;
      }
      const packaging = isSkillMd(main) ? 'folder' : 'file';
      const row =
        index.recall<InstalledRow>(id, stamp) ??
        index.store<InstalledRow>(id, stamp, [
          await indexSkill(tree, { path: slot, packaging, entry: `${slot}/${main}` }, label, id),
        ]);
      // A sighting was checked against the receipt of its time.
      if (!remembered) row.length = 1;
      const summary = row[0];
      if ('severity' in summary) {
        findings.push(summary);
        continue;
      }
      const layer = layersByName.get(layerName) ?? unlistedLayer(owner, layerName);
      layersByName.set(layerName, layer);
      const entry = {
        id,
        summary,
        tags: tags ? unique([...summary.tags, ...tags]) : summary.tags,
        layer,
        packaging,
        location: packaging === 'folder' ? folder : mainFile,
        mainFile,
        stamp,
        install: {
          owner,
          source: state.name,
          upstreamId,
          slot,
          folder,
          inferred: !configured,
          pin,
          path,
          inferredFrom,
          via,
          patched,
          writtenStamp,
          seenUnedited: row[1],
          edited: undefined,
        },
      } satisfies CatalogEntry;
      if (reading.marksEdits) markEdits(reading, entry, row);
      entries.push(entry);
    }
  }
  return entries;
}

/** Right after the main file's `stat`, while the system still has the skill's folder at hand. */
function markEdits({ index }: Reading, entry: CatalogEntry & { install: Install }, row: InstalledRow): void {
  const { install } = entry;
  install.edited = false;
  if (stillHolds(install.seenUnedited, install.folder)) return;
  const startedAt = Date.now();
  const { edited, paths } = compareWithReceipt(entry);
  install.edited = edited;
  const sighting = paths && !edited && sightingOf(install.folder, paths, startedAt);
  if (!sighting) return;
  row[1] = sighting;
  index.touch();
}

function unlistedLayer(owner: Project, name: string): Layer {
  const priority = STANDARD_LAYERS.find((layer) => layer.name === name)?.priority ?? 0;
  return { name, priority, path: onDisk(owner.cacheFolder, name), scope: owner.global ? 'user' : 'project' };
}
