import { isSkillMd, SKILL_MD } from '../../skill/skill.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { listEntryFiles } from './content.ts';

/** The paths that a skill serves. Every prompt has a `SKILL.md`, if need be a generated one. */
export async function resourcePaths(catalog: Catalog, entry: CatalogEntry): Promise<string[]> {
  const { format, type } = entry.summary;
  if (format === 'yaml') return type === 'prompt' ? [SKILL_MD] : [];
  const { origins } = await listEntryFiles(catalog, entry);
  return [SKILL_MD, ...[...origins.keys()].filter((path) => !isSkillMd(path)).sort()];
}

export function resourceUri(id: string, path: string): string {
  return `skill://${id}/${path.split('/').map(encodeURIComponent).join('/')}`;
}
