import { type Catalog, installCommands } from '../catalog/catalog.ts';
import { type CatalogOptions, loadCatalog } from '../catalog/load/load-catalog.ts';
import type { Project } from '../project/project.ts';
import { warning } from '../support/finding.ts';
import { listOf } from '../support/text/wording.ts';

/** Loads the catalog, and warns of whatever is missing from it. */
export async function openCatalog(project: Project, options: CatalogOptions = {}): Promise<Catalog> {
  const catalog = await loadCatalog(project, options);
  warnOfGaps(catalog);
  return catalog;
}

export function warnOfGaps({ project, findings, notInstalled }: Catalog): void {
  const { reporter } = project.context;
  for (const finding of findings) reporter.warn({ ...finding, severity: 'warning' });
  if (notInstalled.length === 0) return;
  const ids = notInstalled.map(({ id }) => id);
  const hint = `run ${installCommands(notInstalled)}`;
  reporter.warn(warning('NOT_INSTALLED', `locked but not installed: ${listOf(ids, 3)}`, hint));
}
