import { catalogLoader } from '../catalog/load-catalog.ts';
import { formatLock } from '../project/format-lock.ts';
import { isInferable } from '../project/infer-layer.ts';
import type { LayerConfig } from '../project/layers.ts';
import type { Lock } from '../project/lock.ts';
import type { Project } from '../project/project.ts';
import { resolveSource } from './resolve-source.ts';
import type { Workspace } from './workspace.ts';

export interface HeadStart {
  resolveSource: typeof resolveSource;
  authoredIds: ReadonlySet<string>;
  /** Nothing for a lock that means the same as the old, which is left as it is, whatever its line ends. */
  changedText: (lock: Lock) => string | undefined;
}

/** The part of drafting a lock that needs no answer from a remote, and the code for the rest. */
export async function headStart(
  { project, lock: { ours, conflict } }: Workspace,
  layers: readonly LayerConfig[],
  readsSources: boolean,
): Promise<HeadStart> {
  // For `saveConfig`, which loads it only if needed.
  await import('../project/edit-config.ts');
  // Builds their vocabularies.
  if (readsSources) layers.forEach(isInferable);
  const oldText = conflict ? undefined : formatLock(ours);
  return {
    resolveSource,
    authoredIds: readsSources ? await authoredIdsOf(project) : new Set(),
    changedText(lock) {
      const text = formatLock(lock);
      return text === oldText ? undefined : text;
    },
  };
}

async function authoredIdsOf(project: Project): Promise<Set<string>> {
  const { copies } = await catalogLoader(project, { authoredOnly: true })();
  const isOwn = ({ layer }: { layer: { scope: string } }): boolean => project.global || layer.scope === 'project';
  return new Set([...copies].filter(([, rivals]) => rivals.some(isOwn)).map(([id]) => id));
}
