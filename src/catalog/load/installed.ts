import { type Layer, STANDARD_LAYERS } from '../../project/layers/layers.ts';
import { type Project, shown } from '../../project/project.ts';
import { isSkillMd, type Packaging, type SkillSummary } from '../../skill/skill.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { unique } from '../../support/collections.ts';
import { onDisk } from '../../support/disk/files.ts';
import { type CatalogEntry, type Install, installCommands, type SourceState } from '../catalog.ts';
import { compareWithReceipt } from '../edits.ts';
import type { IndexedInstall, IndexedSource } from './locked-sources.ts';
import { admits, isRefusedLink, type Reading, reportUnreadable, summarize } from './reading.ts';

/** The skills that a scope's lock pins and its cache holds. */
export async function installedEntries(
  reading: Reading,
  owner: Project,
  layers: readonly Layer[],
): Promise<CatalogEntry[]> {
  const layersByName = new Map(layers.map((layer) => [layer.name, layer]));
  const entries: CatalogEntry[] = [];
  for (const { state, skills } of await sourcesOf(reading, owner)) {
    reading.sources.push(state);
    for (const skill of skills) {
      const layer = layersByName.get(skill.layer) ?? unlistedLayer(owner, skill.layer);
      layersByName.set(layer.name, layer);
      const install = installOf(reading, owner, state, skill);
      const mainFile = onDisk(install.folder, skill.main ?? '');
      try {
        const stamp = skill.main ? reading.observer.stamp(mainFile) : 'none';
        if (stamp === 'none') {
          reading.notInstalled.push({ id: skill.id, global: owner.global });
          continue;
        }
        const summary = stamp === skill.stamp ? skill.summary : await readSummary(reading, install, stamp);
        if (!summary) continue;
        if (reading.marksEdits) markEdits(reading, install, stamp);
        const tags = skill.tags ? unique([...summary.tags, ...skill.tags]) : summary.tags;
        const packaging = packagingOf(skill);
        const location = packaging === 'folder' ? install.folder : mainFile;
        entries.push({ id: skill.id, summary, tags, layer, packaging, location, mainFile, stamp, install });
      } catch (error) {
        reportUnreadable(reading, mainFile, error);
      }
    }
  }
  return entries;
}

async function sourcesOf(reading: Reading, owner: Project): Promise<IndexedSource[]> {
  const { index, observer, reach } = reading;
  const stamp = observer.stampOfAll([owner.configFile, owner.lockFile, owner.receiptFile]);
  if (stamp === 'none,none,none') return [];
  if (!owner.global) {
    reach.assert(owner.lockFile);
    if (!admits(reading, owner.cacheFolder) || isRefusedLink(reading, owner.receiptFile)) return [];
  }
  // A skill's place is checked only when it is parsed, so a summary counts only under the trust that it was made with.
  const key = [owner.lockFile, ...reach.trusted].join('\0');
  return (
    index.get<IndexedSource[]>(key, stamp) ??
    index.set(key, stamp, (await import('./locked-sources.ts')).readLockedSources(owner, index.getStale(key)))
  );
}

function installOf({ index }: Reading, owner: Project, state: SourceState, indexed: IndexedInstall): Install {
  const { id, layer, upstreamId, inferred, path, inferredFrom, via, patched } = indexed;
  const { name: source, git, tag, commit } = state;
  const slot = `${layer}/${id}`;
  const folder = onDisk(owner.cacheFolder, slot);
  const pin = { git, tag, commit: commit as string };
  return { owner, source, upstreamId, slot, folder, inferred, pin, path, inferredFrom, via, patched, indexed, index };
}

/** Parses the main file, and puts its summary in the index. A skill that is broken or out of reach is reported. */
async function readSummary(reading: Reading, install: Install, stamp: string): Promise<SkillSummary | undefined> {
  const { owner, slot, folder, indexed } = install;
  const { cacheFolder, global } = owner;
  const candidate = { path: slot, packaging: packagingOf(indexed), entry: `${slot}/${indexed.main}` };
  // A clone can bring a cache of its own, with symlinks in it.
  if (!global && !(admits(reading, folder) && admits(reading, onDisk(cacheFolder, candidate.entry)))) return undefined;
  const summary = await summarize(folderTree(cacheFolder), candidate, shown(reading.project, cacheFolder), indexed.id);
  if ('severity' in summary) {
    const restore = `if you did not edit it, ${installCommands([{ id: indexed.id, global }])} restores it`;
    reading.findings.push(summary.code === 'BAD_SKILL' ? { ...summary, hint: `${summary.hint}; ${restore}` } : summary);
    return undefined;
  }
  if (stamp !== '') {
    Object.assign(indexed, { summary, stamp, unedited: undefined });
    reading.index.markChanged();
  }
  return summary;
}

function packagingOf({ main = '' }: IndexedInstall): Packaging {
  return isSkillMd(main) ? 'folder' : 'file';
}

function markEdits(reading: Reading, install: Install, stamp: string): void {
  const { edited, unreadable } = compareWithReceipt(install, stamp);
  install.edited = edited;
  if (unreadable) reportUnreadable(reading, unreadable.file, unreadable.error);
}

/** A layer that the lock names and the config does not. */
function unlistedLayer(owner: Project, name: string): Layer {
  const priority = STANDARD_LAYERS.find((layer) => layer.name === name)?.priority ?? 0;
  return { name, priority, path: onDisk(owner.cacheFolder, name), scope: owner.global ? 'user' : 'project' };
}
