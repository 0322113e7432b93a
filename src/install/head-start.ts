import { catalogLoader } from '../catalog/load-catalog.ts';
import { formatLock } from '../project/format-lock.ts';
import type { LayerConfig } from '../project/layers.ts';
import type { Lock } from '../project/lock.ts';
import type { Project } from '../project/project.ts';
import { rehearse } from './rehearse.ts';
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
  isWaiting: () => boolean,
): Promise<HeadStart> {
  const oldText = conflict ? undefined : formatLock(ours);
  const authoredIds = readsSources ? await authoredIdsOf(project) : new Set<string>();
  await rehearse(layers, isWaiting);
  return {
    resolveSource,
    authoredIds,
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
