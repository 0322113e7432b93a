import { type Finding, warning } from '../support/finding.ts';
import { enforceLimit } from '../support/limits.ts';
import { decodeLines } from '../support/text/decode.ts';
import { lineAt } from '../support/text/wording.ts';
import type { SkillLocation } from './discovery/walk.ts';
import { parseSkillMd } from './formats/parse-skill-md.ts';
import { parseSkillYaml } from './formats/parse-skill-yaml.ts';
import { isSkillMd, type Skill } from './skill.ts';
import { openArchive } from './skill-files.ts';
import { type FileTree, joinPath, nameOf } from './trees/file-tree.ts';

export interface ParsedSkill {
  skill: Skill;
  findings: Finding[];
}

/** Turns any of the three packagings into a skill. `label` names the tree; `rootName` is its folder's name. */
export async function readSkill(
  tree: FileTree,
  candidate: SkillLocation,
  label: string,
  rootName: string,
): Promise<ParsedSkill> {
  const file = joinPath(label, candidate.entry);
  if (candidate.packaging === 'archive') {
    const archive = await openArchive(tree, candidate.path, file);
    return readSkill(archive.tree, archive.location, file, nameOf(candidate.path).replace(/\.\w+$/, ''));
  }
  const target = tree.kindOf(candidate.entry) === 'symlink' ? await tree.linkTarget(candidate.entry) : undefined;
  const { bytes } = await tree.read(target ?? candidate.entry, (size) => enforceLimit('mainFile', size, file));
  return parseSkill(bytes, file, nameOf(candidate.path) || rootName);
}

export function parseSkill(bytes: Uint8Array, file: string, folderName: string): ParsedSkill {
  const text = decodeLines(bytes);
  const parsed = isSkillMd(nameOf(file)) ? parseSkillMd(text, file, folderName) : parseSkillYaml(text, file);
  const lost = text.indexOf('\ufffd');
  if (lost !== -1) {
    const place = { file, line: lineAt(text, lost) };
    parsed.findings.push(warning('NOT_UTF8', 'has characters that are not UTF-8', 'save it as UTF-8', place));
  }
  return parsed;
}
