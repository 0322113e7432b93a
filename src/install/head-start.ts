import { catalogLoader } from '../catalog/load/load-catalog.ts';
import type { LayerConfig } from '../project/layers/layers.ts';
import type { Project } from '../project/project.ts';
import { rehearse } from './rehearse.ts';
import { resolveSource } from './resolve/resolve-source.ts';
import type { Transaction } from './transaction.ts';

export interface HeadStart {
  resolveSource: typeof resolveSource;
  authoredIds: ReadonlySet<string>;
}

/** The part of drafting a lock that needs no answer from a remote, and the code for the rest. */
export async function headStart(
  { project }: Transaction,
  layers: readonly LayerConfig[],
  readsSources: boolean,
  isWaiting: () => boolean,
): Promise<HeadStart> {
  const authoredIds = readsSources ? await authoredIdsOf(project) : new Set<string>();
  await rehearse(layers, isWaiting);
  return { resolveSource, authoredIds };
}

async function authoredIdsOf(project: Project): Promise<Set<string>> {
  const { copies } = await catalogLoader(project, { authoredOnly: true })();
  const isOwn = ({ layer }: { layer: { scope: string } }): boolean => project.global || layer.scope === 'project';
  return new Set([...copies].filter(([, rivals]) => rivals.some(isOwn)).map(([id]) => id));
}
