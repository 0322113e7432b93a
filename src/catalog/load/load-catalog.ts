import path from 'node:path';
import { mergeScopes, ownersOf, type Scope } from '../../project/config/config.ts';
import type { ConfigFile } from '../../project/config/config-file.ts';
import { type Layer, stackLayers } from '../../project/layers/layers.ts';
import { type Project, shown } from '../../project/project.ts';
import { Reach } from '../../project/reach.ts';
import { trustFileOf } from '../../project/trusted.ts';
import { statIfThere } from '../../support/disk/files.ts';
import { SkillCentralError, toError } from '../../support/error.ts';
import { enforceLimit } from '../../support/limits.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { Observer } from '../index/observer.ts';
import { StatIndex } from '../index/stat-index.ts';
import { resolveWinners } from '../precedence.ts';
import { authoredEntries } from './authored.ts';
import { installedEntries } from './installed.ts';
import { admits, type Reading } from './reading.ts';

export interface CatalogOptions {
  /** Read just these folders, of which a later one outranks an earlier. */
  folders?: readonly string[] | undefined;
  authoredOnly?: boolean;
  /** Checks every installed skill for hand edits while loading, and reports the files that cannot be read. */
  marksEdits?: boolean;
}

export async function loadCatalog(project: Project, options: CatalogOptions = {}): Promise<Catalog> {
  const catalog = await catalogLoader(project, options)();
  if (catalog.failure) throw catalog.failure;
  return catalog;
}

/** For those who load again and again, or must go on when the config is broken: see `Catalog.failure`. */
export function catalogLoader(
  project: Project,
  { folders = [], authoredOnly = false, marksEdits = false }: CatalogOptions = {},
): () => Promise<Catalog> {
  const missing = folders.find((folder) => !statIfThere(path.resolve(project.context.cwd, folder)));
  if (missing !== undefined)
    throw new SkillCentralError('NOT_FOUND', 'no such folder', 'check the path', { file: missing });
  const index = new StatIndex(project.context, JSON.stringify([project.root, project.global, folders, authoredOnly]));
  return async () => {
    const observer = new Observer();
    observer.watch(trustFileOf(project));
    const reading: Reading = {
      project,
      index,
      observer,
      reach: new Reach(project),
      marksEdits,
      findings: [],
      untrusted: [],
      notInstalled: [],
      sources: [],
    };
    let layers: Layer[] = [];
    let entries: CatalogEntry[] = [];
    let failure: SkillCentralError | undefined;
    try {
      layers = folders.length > 0 ? folderLayers(project, folders) : await configuredLayers(reading);
      const open = layers.filter((layer) => isOpen(reading, layer));
      for (const layer of open) entries = entries.concat(await authoredEntries(reading, layer, open));
      const owners = folders.length > 0 || authoredOnly ? [] : ownersOf(project).toReversed();
      for (const owner of owners) entries = entries.concat(await installedEntries(reading, owner, layers));
      enforceLimit('skills', entries.length, project.root);
    } catch (error) {
      failure = toError(error);
    }
    index.prune();
    index.save();
    const winners = resolveWinners(entries, layers, (entry) => shown(project, entry.location));
    const findings = [...reading.findings, ...reading.untrusted, ...winners.findings];
    return { ...reading, ...winners, layers, findings, failure };
  };
}

function folderLayers({ context }: Project, folders: readonly string[]): Layer[] {
  return folders.map((folder, position) => {
    const absolute = path.resolve(context.cwd, folder);
    return { name: path.basename(absolute), path: absolute, priority: position + 1, scope: 'project' };
  });
}

function isOpen(reading: Reading, layer: Layer): boolean {
  return !layer.isConfined || admits(reading, layer.path);
}

async function configuredLayers(reading: Reading): Promise<Layer[]> {
  const { project, index, observer, reach } = reading;
  const scopes: Scope[] = [];
  for (const owner of ownersOf(project)) {
    const stamp = observer.stamp(owner.configFile);
    if (!owner.global) reach.assert(owner.configFile);
    // The parsers load only when the index has no answer.
    const file =
      index.get<ConfigFile>(owner.configFile, stamp) ??
      index.set(owner.configFile, stamp, (await import('../../project/config/config-file.ts')).readConfigFile(owner));
    scopes.push({ owner, file });
  }
  const [user] = scopes as [Scope];
  const userLayers = stackLayers(project, [{ owner: user.owner, layers: user.file.layers }]);
  // A layer that may not be read does not take the place of the user's layer of that name.
  return mergeScopes(scopes).layers.map((layer) =>
    isOpen(reading, layer) ? layer : (userLayers.find(({ name }) => name === layer.name) ?? layer),
  );
}
