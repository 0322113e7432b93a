import { type SearchOptions, searchDocuments } from '../catalog/search/search.ts';
import { readTransaction } from '../install/transaction.ts';
import type { Project } from '../project/project.ts';
import { registryEntries } from './add/read-specifier.ts';

export interface RegistryHit {
  /** The name to give to `add`. */
  id: string;
  description: string;
  score: number;
  git: string;
  registry: string;
}

/** Finds sources to add. An empty query lists them all. */
export async function searchRegistries(
  project: Project,
  query: string,
  { limit = query ? undefined : Infinity }: Pick<SearchOptions, 'limit'> = {},
): Promise<RegistryHit[]> {
  const entries = await registryEntries(readTransaction(project, { dryRun: true }));
  const documents = entries
    .filter(({ unsupported }) => !unsupported)
    .map((entry) => ({ ...entry, id: entry.name, body: entry.git }));
  const hits = searchDocuments(documents, query, limit);
  return hits.map(({ item: { id, description, git, registry }, score }) => ({ id, description, score, git, registry }));
}
