import type { Project } from '../project/project.ts';
import type { CatalogEntry } from './catalog.ts';
import { catalogLoader } from './load/load-catalog.ts';

/** Whether the project itself wrote this copy. For `--global`, the user is the project. */
export function isAuthoredBy(project: Project, { install, layer }: CatalogEntry): boolean {
  return !install && (project.global || layer.scope === 'project');
}

export async function authoredIdsOf(project: Project): Promise<Set<string>> {
  const { copies } = await catalogLoader(project, { authoredOnly: true })();
  return new Set([...copies.values()].flat().flatMap((entry) => (isAuthoredBy(project, entry) ? entry.id : [])));
}
