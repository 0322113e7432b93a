import { type Layer, STANDARD_LAYERS } from '../../project/layers/layers.ts';
import { type Project, shown } from '../../project/project.ts';
import { isSkillMd, SKILL_MD, type SkillSummary } from '../../skill/skill.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { unique } from '../../support/collections.ts';
import { onDisk } from '../../support/disk/files.ts';
import { type CatalogEntry, type Install, installCommands } from '../catalog.ts';
import { compareWithReceipt } from '../edits.ts';
import { recallSummary, rememberSummary, type ServedSkill } from '../index/served-skill.ts';
import { stillHolds } from '../index/sighting.ts';
import { admits, indexSkill, isRefusedLink, type Reading, reportUnreadable } from './reading.ts';
import type { Served } from './served.ts';

/** An entry before its main file is read. */
type Located = Omit<CatalogEntry, 'summary' | 'tags'> & Partial<CatalogEntry> & { install: Install };

/** The skills that a scope's lock pins and its cache holds. */
export async function installedEntries(
  reading: Reading,
  owner: Project,
  layers: readonly Layer[],
): Promise<CatalogEntry[]> {
  const { index, observer, reach } = reading;
  const lockStamp = observer.stampOfAll([owner.configFile, owner.lockFile, owner.receiptFile]);
  if (lockStamp === 'none,none,none') return [];
  if (!owner.global) {
    reach.assert(owner.lockFile);
    if (!admits(reading, owner.cacheFolder) || isRefusedLink(reading, owner.receiptFile)) return [];
  }
  // A skill's place is checked when it is read, so what was read under other trust does not count.
  const key = [owner.lockFile, ...reach.trusted].join('\0');
  const served =
    index.recall<Served>(key, lockStamp) ??
    index.store(key, lockStamp, (await import('./served.ts')).readServed(owner, index.recallStale<Served>(key)));

  const layersByName = new Map(layers.map((layer) => [layer.name, layer]));
  const entries: CatalogEntry[] = [];
  for (const { state, skills } of served) {
    reading.sources.push(state);
    const from = { owner, source: state.name, pin: { git: state.git, tag: state.tag, commit: state.commit as string } };
    for (const skill of skills) {
      const layerName = skill[1];
      if (!layersByName.has(layerName)) layersByName.set(layerName, unlistedLayer(owner, layerName));
      try {
        const entry = locate(reading, skill, from, layersByName.get(layerName) as Layer);
        const summary = entry && (recallSummary(skill, entry.stamp) ?? (await readSummary(reading, skill, entry)));
        if (summary) entries.push(complete(reading, skill, entry, summary));
      } catch (error) {
        reportUnreadable(
          reading,
          onDisk(owner.cacheFolder, `${layerName}/${skill[0]}/${skill[2]?.main ?? SKILL_MD}`),
          error,
        );
      }
    }
  }
  return entries;
}

function locate(
  { index, observer, notInstalled }: Reading,
  skill: ServedSkill,
  { owner, source, pin }: Pick<Install, 'owner' | 'source' | 'pin'>,
  layer: Layer,
): Located | undefined {
  const id = skill[0];
  const unusual = skill[2];
  const main = unusual?.main ?? SKILL_MD;
  const slot = `${layer.name}/${id}`;
  const folder = onDisk(owner.cacheFolder, slot);
  const mainFile = onDisk(folder, main);
  const stamp = main === '' ? 'none' : observer.stampOnce(mainFile);
  if (stamp === 'none') {
    notInstalled.push({ id, global: owner.global });
    return undefined;
  }
  const isAsIndexed = stamp === skill[3] && stamp !== '';
  const isFolder = main === SKILL_MD || isSkillMd(main);
  return {
    id,
    // Named already, so that every entry has one shape.
    summary: undefined,
    tags: undefined,
    layer,
    packaging: isFolder ? 'folder' : 'file',
    location: isFolder ? folder : mainFile,
    mainFile,
    // Of two equal strings, the index's is alive already.
    stamp: isAsIndexed ? skill[3] : stamp,
    install: {
      owner,
      source,
      upstreamId: unusual?.upstreamId ?? id,
      slot,
      folder,
      inferred: !unusual?.configured,
      pin,
      path: unusual?.path ?? `skills/${id}`,
      inferredFrom: unusual?.inferredFrom,
      via: unusual?.via,
      patched: unusual?.patched === true,
      seenUnedited: isAsIndexed ? skill[6] : undefined,
      remember(sighting) {
        skill[6] = sighting;
        index.touch();
      },
      edited: undefined,
    },
  };
}

async function readSummary(
  reading: Reading,
  skill: ServedSkill,
  { id, packaging, mainFile, stamp, install: { owner, slot, folder } }: Located,
): Promise<SkillSummary | undefined> {
  const { project, index, findings } = reading;
  // A clone can bring a cache of its own, with symlinks in it.
  if (!owner.global && !(admits(reading, folder) && admits(reading, mainFile))) return undefined;
  const candidate = { path: slot, packaging, entry: `${slot}/${skill[2]?.main ?? SKILL_MD}` };
  const summary = await indexSkill(folderTree(owner.cacheFolder), candidate, shown(project, owner.cacheFolder), id);
  if ('severity' in summary) {
    const restore = `if you did not edit it, ${installCommands([{ id, global: owner.global }])} restores it`;
    findings.push(summary.code === 'BAD_SKILL' ? { ...summary, hint: `${summary.hint}; ${restore}` } : summary);
    return undefined;
  }
  if (stamp !== '') {
    rememberSummary(skill, stamp, summary);
    index.touch();
  }
  return summary;
}

function complete(reading: Reading, skill: ServedSkill, located: Located, summary: SkillSummary): CatalogEntry {
  const configured = skill[2]?.tags;
  located.summary = summary;
  located.tags = configured ? unique([...summary.tags, ...configured]) : summary.tags;
  const entry = located as CatalogEntry & Located;
  if (reading.marksEdits) markEdits(reading, entry);
  return entry;
}

/** Right after the main file's `stat`, while the system still has the skill's folder at hand. */
function markEdits(reading: Reading, entry: CatalogEntry & Located): void {
  const { install } = entry;
  install.edited = false;
  if (stillHolds(install.seenUnedited, install.folder)) return;
  const { edited, unreadable } = compareWithReceipt(entry);
  install.edited = edited;
  if (unreadable) reportUnreadable(reading, unreadable.file, unreadable.error);
}

function unlistedLayer(owner: Project, name: string): Layer {
  const priority = STANDARD_LAYERS.find((layer) => layer.name === name)?.priority ?? 0;
  return { name, priority, path: onDisk(owner.cacheFolder, name), scope: owner.global ? 'user' : 'project' };
}
