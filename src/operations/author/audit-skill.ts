import path from 'node:path';
import type { Catalog, CatalogEntry } from '../../catalog/catalog.ts';
import { listEntryFiles, readEntry } from '../../catalog/deliver/content.ts';
import { shown } from '../../project/project.ts';
import { formatOf } from '../../skill/formats/format.ts';
import { relativeLinks } from '../../skill/links.ts';
import type { ParsedSkill } from '../../skill/read-skill.ts';
import { scanFiles } from '../../skill/scan/scan.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { readPortableFiles, type SkillListing } from '../../skill/skill-files.ts';
import { joinPath, toTreePath } from '../../skill/trees/file-tree.ts';
import { lstatIfThere } from '../../support/disk/files.ts';
import { type Finding, findingOf, warning } from '../../support/finding.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { lineOfPath } from '../../support/text/yaml.ts';

/** A skill in a layer, in the cache or in a repository. */
interface Audited {
  read(): Promise<ParsedSkill>;
  list(): Promise<SkillListing>;
  /** What to call the file that defines it. */
  mainFile: string;
  /** Whether a path relative to the skill leads anywhere, such as to a folder or a sibling skill. */
  exists(target: string): boolean;
}

export function auditSkill(catalog: Catalog, entry: CatalogEntry): Promise<Finding[]> {
  return auditContent({
    read: () => readEntry(catalog, entry),
    list: () => listEntryFiles(catalog, entry),
    mainFile: shown(catalog.project, entry.mainFile),
    exists: (target) => entry.packaging === 'folder' && lstatIfThere(path.join(entry.location, target)) !== undefined,
  });
}

/** Every check of one skill's content, for `validate` and `doctor`. */
export async function auditContent(audited: Audited): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    const parsed = await audited.read();
    const listing = await audited.list();
    findings.push(...parsed.findings, ...listing.findings);
    const files = await readPortableFiles(listing);
    findings.push(...scanFiles(files, listing.label), ...brokenLinks(audited, files, listing.label));
    await formatOf(parsed.skill).validate?.(parsed.skill, (key) => ({
      file: audited.mainFile,
      line: lineOfPath(decodeLines(files[0]?.bytes as Buffer), [key]),
    }));
  } catch (error) {
    findings.push(findingOf(error));
  }
  return findings;
}

function brokenLinks(audited: Audited, files: readonly SkillFile[], label: string): Finding[] {
  const paths = new Set(files.map((file) => file.path));
  return relativeLinks(files)
    .filter(({ target }) => !paths.has(toTreePath(target)) && !audited.exists(target))
    .map(({ file, line, target }) =>
      warning('BROKEN_LINK', `links to \`${target}\`, which is not there`, 'correct the link, or add the file', {
        file: joinPath(label, file),
        line,
      }),
    );
}
