import fs from 'node:fs';
import path from 'node:path';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import { type Project, shown } from '../../project/project.ts';
import { isSkillMd } from '../../skill/skill.ts';
import { parseRegistryIndex } from '../../sources/registry/registries.ts';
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
export async function validate(
  project: Project,
  paths: readonly string[],
  { strict }: { strict?: boolean },
): Promise<Validation> {
  const results: Validation[] = [];
  for (const typed of paths) results.push(await validateTyped(project, typed));
  return {
    checked: results.reduce((sum, { checked }) => sum + checked, 0),
    findings: results
      .flatMap(({ findings }) => findings)
      .map((one) => (strict && one.code === 'SPEC' ? { ...one, severity: 'error' } : one)),
  };
}

async function validateTyped(project: Project, typed: string): Promise<Validation> {
  const failed = (code: string, message: string, hint: string): Validation => ({
    checked: 0,
    findings: [finding('error', code, message, hint, { file: typed })],
  });
  const absolute = path.resolve(project.context.cwd, typed);
  if (!statIfThere(absolute)) return failed('NOT_FOUND', 'no such file or folder', 'check the path');
  const result = await validatePath(project, isSkillMd(path.basename(absolute)) ? path.dirname(absolute) : absolute);
  const hint = 'give a YAML or JSON skill, an archive, or a folder with `SKILL.md` in or below it';
  return result.checked > 0 || result.findings.length > 0 ? result : failed('NO_SKILLS', 'holds no skill', hint);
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

/** Checks `index.yaml` as a registry's index and not as a skill, unless it seems to be some other tool's file. */
function withRegistryIndex(result: Validation, text: string, file: string): Validation {
  const isBrokenSkill = result.findings.some((one) => one.file === file && one.code === 'BAD_SKILL');
  if (!isBrokenSkill && result.checked > 0 && !/^sources:/m.test(text)) return result;
  const findings = result.findings.filter((one) => one.file !== file);
  try {
    return { checked: result.checked + parseRegistryIndex(text, '.', file).length, findings };
  } catch (error) {
    return { checked: result.checked, findings: [...findings, findingOf(error)] };
  }
}
