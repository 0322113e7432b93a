import path from 'node:path';
import { type Layer, type LayerConfig, stackLayers } from '../project/layers.ts';
import { type Project, shown, userScope } from '../project/project.ts';
import type { Context } from '../support/context.ts';
import { SkillCentralError, toError } from '../support/error.ts';
import { statIfThere } from '../support/files.ts';
import { enforceLimit } from '../support/limits.ts';
import { authoredEntries } from './authored.ts';
import type { Catalog, CatalogEntry } from './catalog.ts';
import { installedEntries } from './installed.ts';
import { Observer } from './observer.ts';
import type { Reading } from './reading.ts';
import { resolveWinners } from './resolve.ts';
import { StatIndex } from './stat-index.ts';

export interface CatalogOptions {
  /** Read just these folders, of which a later one outranks an earlier. */
  folders?: readonly string[] | undefined;
  authoredOnly?: boolean;
  /** Every installed skill will be asked whether it was edited, which is quickest to find out while loading. */
  marksEdits?: boolean;
  /** Its observer will be asked about changes. */
  isWatched?: boolean;
}

export async function loadCatalog(project: Project, options: CatalogOptions = {}): Promise<Catalog> {
  const catalog = await catalogLoader(project, { ...options, isWatched: false })();
  if (catalog.failure) throw catalog.failure;
  return catalog;
}

/** For those who load again and again, or must go on when the config is broken: see `Catalog.failure`. */
export function catalogLoader(
  project: Project,
  { folders = [], authoredOnly = false, marksEdits = false, isWatched = true }: CatalogOptions = {},
): () => Promise<Catalog> {
  assertFoldersExist(project.context, folders);
  const index = new StatIndex(project.context, JSON.stringify([project.root, project.global, folders, authoredOnly]));
  return async () => {
    const reading: Reading = {
      project,
      index,
      observer: new Observer(isWatched),
      marksEdits,
      findings: [],
      notInstalled: [],
      sources: [],
    };
    let layers: Layer[] = [];
    let entries: CatalogEntry[] = [];
    let failure: SkillCentralError | undefined;
    try {
      layers = folders.length > 0 ? folderLayers(project, folders) : await configuredLayers(reading);
      for (const layer of layers) entries = entries.concat(await authoredEntries(reading, layer, layers));
      const owners =
        folders.length > 0 || authoredOnly
          ? []
          : [...(project.global ? [] : [{ ...project }]), userScope(project.context)];
      for (const owner of owners) entries = entries.concat(await installedEntries(reading, owner, layers));
      enforceLimit('skills', entries.length, project.root);
    } catch (error) {
      failure = toError(error);
    }
    index.save();
    const { observer, findings, notInstalled, sources } = reading;
    const winners = resolveWinners(entries, layers, (entry) => shown(project, entry.location));
    findings.push(...winners.findings);
    return { ...winners, project, layers, findings, notInstalled, sources, failure, observer, indexFile: index.file };
  };
}

function assertFoldersExist({ cwd }: Context, folders: readonly string[]): void {
  const missing = folders.find((folder) => !statIfThere(path.resolve(cwd, folder)));
  if (missing !== undefined)
    throw new SkillCentralError('NOT_FOUND', 'no such folder', 'check the path', { file: missing });
}

function folderLayers({ context }: Project, folders: readonly string[]): Layer[] {
  return folders.map((folder, position) => {
    const absolute = path.resolve(context.cwd, folder);
    return { name: path.basename(absolute), path: absolute, priority: position + 1, scope: 'project' };
  });
}

async function configuredLayers({ project, index, observer }: Reading): Promise<Layer[]> {
  const layersOf = async (scope: Project): Promise<LayerConfig[]> => {
    const stamp = observer.stamp(scope.configFile);
    if (stamp === 'none') return [];
    // The parsers load only when the index has no answer.
    return (
      index.recall<LayerConfig[]>(scope.configFile, stamp) ??
      index.store(scope.configFile, stamp, (await import('../project/config.ts')).readConfig(scope).layers)
    );
  };
  return stackLayers(
    project,
    await layersOf(userScope(project.context)),
    project.global ? [] : await layersOf(project),
  );
}
