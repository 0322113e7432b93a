import fs from 'node:fs';
import path from 'node:path';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import { type Project, shown } from '../../project/project.ts';
import { isSkillMd } from '../../skill/skill.ts';
import { statIfThere } from '../../support/disk/files.ts';
import { type Finding, finding, findingOf } from '../../support/finding.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { auditSkill } from './audit-skill.ts';
import { validateRepository } from './validate-repository.ts';

export interface Validation {
  /** How many skills and registry entries were read. */
  checked: number;
  findings: Finding[];
}

/** Checks files, layers, repositories, archives or a registry index. `strict` makes the spec binding. */
export async function validate(project: Project, paths: readonly string[], strict: boolean): Promise<Validation> {
  const result: Validation = { checked: 0, findings: [] };
  for (const typed of paths) {
    const absolute = path.resolve(project.context.cwd, typed);
    if (!statIfThere(absolute)) {
      result.findings.push(finding('error', 'NOT_FOUND', 'no such file or folder', 'check the path', { file: typed }));
      continue;
    }
    const { checked, findings } = await validatePath(
      project,
      isSkillMd(path.basename(absolute)) ? path.dirname(absolute) : absolute,
    );
    if (checked === 0 && findings.length === 0) {
      findings.push(
        finding(
          'error',
          'NO_SKILLS',
          'holds no skill',
          'give a YAML or JSON skill, an archive, or a folder with `SKILL.md` in or below it',
          { file: typed },
        ),
      );
    }
    result.checked += checked;
    result.findings.push(
      ...findings.map((one) => (strict && one.code === 'SPEC' ? { ...one, severity: 'error' as const } : one)),
    );
  }
  return result;
}

async function validatePath(project: Project, location: string): Promise<Validation> {
  const isFolder = statIfThere(location)?.isDirectory();
  const result =
    (isFolder && (await validateRepository(project, location))) || (await validateLayer(project, location));
  const index = isFolder ? path.join(location, 'index.yaml') : location;
  const isIndex = path.basename(index) === 'index.yaml' && statIfThere(index)?.isFile();
  return isIndex ? withRegistryIndex(result, decodeLines(fs.readFileSync(index)), shown(project, index)) : result;
}

async function validateLayer(project: Project, location: string): Promise<Validation> {
  const catalog = await loadCatalog(project, { folders: [location] });
  const entries = [...catalog.copies.values()].flat();
  const result = { checked: entries.length, findings: [...catalog.findings] };
  for (const entry of entries) result.findings.push(...(await auditSkill(catalog, entry)));
  return result;
}

/** A registry's index is no skill, so a layer's rules call it a broken one. In a repository it may be another tool's. */
async function withRegistryIndex(result: Validation, text: string, file: string): Promise<Validation> {
  const isBrokenSkill = result.findings.some((one) => one.file === file && one.code === 'BAD_SKILL');
  if (!isBrokenSkill && result.checked > 0 && !/^sources:/m.test(text)) return result;
  const findings = result.findings.filter((one) => one.file !== file);
  try {
    const { parseRegistryIndex } = await import('../../sources/registry/registries.ts');
    return { checked: result.checked + parseRegistryIndex(text, '.', file).length, findings };
  } catch (error) {
    return { checked: result.checked, findings: [...findings, findingOf(error)] };
  }
}
