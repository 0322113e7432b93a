import { type Layer, STANDARD_LAYERS } from '../../project/layers/layers.ts';
import { type Project, shown } from '../../project/project.ts';
import type { Candidate } from '../../skill/discovery/walk.ts';
import { isSkillMd, type SkillSummary } from '../../skill/skill.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { unique } from '../../support/collections.ts';
import { onDisk } from '../../support/disk/files.ts';
import { type CatalogEntry, type Install, installCommands } from '../catalog.ts';
import { compareWithReceipt } from '../edits.ts';
import type { IndexedSource } from './locked-sources.ts';
import { admits, isRefusedLink, type Reading, reportUnreadable, summarize } from './reading.ts';

/** The skills that a scope's lock pins and its cache holds. */
export async function installedEntries(
  reading: Reading,
  owner: Project,
  layers: readonly Layer[],
): Promise<CatalogEntry[]> {
  const { index, observer } = reading;
  const layersByName = new Map(layers.map((layer) => [layer.name, layer]));
  const entries: CatalogEntry[] = [];
  for (const { state, skills } of await sourcesOf(reading, owner)) {
    reading.sources.push(state);
    const pin = { git: state.git, tag: state.tag, commit: state.commit as string };
    for (const skill of skills) {
      const { id, main, upstreamId, inferred, path, inferredFrom, via, patched } = skill;
      const layer = layersByName.get(skill.layer) ?? unlistedLayer(owner, skill.layer);
      layersByName.set(layer.name, layer);
      const slot = `${layer.name}/${id}`;
      const folder = onDisk(owner.cacheFolder, slot);
      const mainFile = onDisk(folder, main ?? '');
      try {
        const stamp = main ? observer.stamp(mainFile) : 'none';
        if (!main || stamp === 'none') {
          reading.notInstalled.push({ id, global: owner.global });
          continue;
        }
        const packaging = isSkillMd(main) ? 'folder' : 'file';
        let { summary } = skill;
        if (!summary || skill.stamp !== stamp) {
          summary = await readSummary(reading, owner, id, { path: slot, packaging, entry: `${slot}/${main}` });
          if (!summary) continue;
          Object.assign(skill, { summary, stamp: stamp || undefined, unedited: undefined });
          index.markChanged();
        }
        const tags = skill.tags ? unique([...summary.tags, ...skill.tags]) : summary.tags;
        const location = packaging === 'folder' ? folder : mainFile;
        const install: Install = {
          owner,
          source: state.name,
          upstreamId,
          slot,
          folder,
          inferred,
          pin,
          path,
          inferredFrom,
          via,
          patched,
          indexed: skill,
          index,
        };
        if (reading.marksEdits) markEdits(reading, install, stamp);
        entries.push({ id, summary, tags, layer, packaging, location, mainFile, stamp, install });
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

/** Nothing if the skill is broken or out of reach, which is reported. */
async function readSummary(
  reading: Reading,
  owner: Project,
  id: string,
  candidate: Candidate,
): Promise<SkillSummary | undefined> {
  const { cacheFolder, global } = owner;
  // A clone can bring a cache of its own, with symlinks in it.
  if (!global && ![candidate.path, candidate.entry].every((path) => admits(reading, onDisk(cacheFolder, path))))
    return undefined;
  const summary = await summarize(folderTree(cacheFolder), candidate, shown(reading.project, cacheFolder), id);
  if (!('severity' in summary)) return summary;
  const restore = `if you did not edit it, ${installCommands([{ id, global }])} restores it`;
  reading.findings.push(summary.code === 'BAD_SKILL' ? { ...summary, hint: `${summary.hint}; ${restore}` } : summary);
  return undefined;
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
