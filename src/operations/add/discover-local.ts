import fs from 'node:fs';
import path from 'node:path';
import { type DiscoveredSource, discoverSource } from '../../install/resolve/discover-source.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { skillAt, walkForSkills } from '../../skill/discovery/walk.ts';
import { readSkill } from '../../skill/read-skill.ts';
import { isSkillMd, SKILL_MD } from '../../skill/skill.ts';
import { joinPath, parentOf, type TreeEntry } from '../../skill/trees/file-tree.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { guardedTree } from '../../skill/trees/guarded-tree.ts';
import { landingPath, toPosix } from '../../support/disk/files.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { shellWord } from '../../support/text/shell-word.ts';

export interface LocalSource extends DiscoveredSource {
  /** The folder on disk where its tree starts. */
  root: string;
}

/** Discovers the skills in the file or folder that `request.git` names. */
export async function discoverLocal(request: SourceRequest): Promise<LocalSource> {
  const real = fs.realpathSync.native(request.git);
  const named = isSkillMd(path.basename(real)) ? path.dirname(real) : real;
  // The tree starts one folder up, because at a tree's root a skill would have its subfolders searched for more skills.
  const [root, start] = [path.dirname(named), path.basename(named)];
  const unreadable: Finding[] = [];
  const tree = guardedTree(folderTree(root), (finding) => unreadable.push(finding));
  const single = skillAt(tree, start);
  // If the user named one skill and it is broken, that is an error and not a warning.
  if (single) await readSkill(tree, single, '', start);
  const source = await discoverSource(tree, start, { ...request, path: start });
  const findings = [...source.findings, ...skillsBehindLinks(source, root, start), ...unreadable];
  return { ...source, request, root, findings };
}

/** Discovery follows no symlink, so this warns of each linked skill that it did not reach another way. */
function skillsBehindLinks({ tree, all }: DiscoveredSource, root: string, start: string): Finding[] {
  const links: string[] = [];
  const noteLink = (folder: string, { name, kind }: TreeEntry): boolean => {
    if (kind === 'symlink') links.push(joinPath(folder, name));
    return false;
  };
  walkForSkills(tree, start, { label: start, report: () => {}, skip: noteLink });
  const found = new Set(all.map(({ entry }) => path.join(root, entry)));
  return links.flatMap((link) => {
    const isMainFile = isSkillMd(path.basename(link));
    const mainFile = path.join(root, link, isMainFile ? '' : SKILL_MD);
    const place = { file: isMainFile ? parentOf(link) : link };
    if (!fs.existsSync(mainFile))
      return isMainFile
        ? warning('LEFT_OUT', 'has a `SKILL.md` that leads nowhere', 'put a real file there', place)
        : [];
    const target = landingPath(mainFile);
    const hint = `copy it with \`skill-central add ${shellWord(toPosix(path.dirname(target)))}\``;
    return found.has(target) ? [] : warning('LEFT_OUT', 'lies behind a symlink', hint, place);
  });
}
