import type { Project } from '../project/project.ts';
import { isAuthoredBy } from './catalog.ts';
import { catalogLoader } from './load/load-catalog.ts';

export async function authoredIdsOf(project: Project): Promise<Set<string>> {
  const { copies } = await catalogLoader(project, { authoredOnly: true })();
  return new Set([...copies.values()].flat().flatMap((entry) => (isAuthoredBy(project, entry) ? entry.id : [])));
}
