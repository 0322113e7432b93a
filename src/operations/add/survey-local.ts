import fs from 'node:fs';
import path from 'node:path';
import { type Survey, surveyTree } from '../../install/resolve/survey.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { candidateAt, walkForSkills } from '../../skill/discovery/walk.ts';
import { readSkill } from '../../skill/read-skill.ts';
import { isSkillMd, SKILL_MD } from '../../skill/skill.ts';
import { joinPath, parentOf, type TreeEntry } from '../../skill/trees/file-tree.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { guardedTree } from '../../skill/trees/guarded-tree.ts';
import { landingPath, toPosix } from '../../support/disk/files.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { shellWord } from '../../support/text/shell-word.ts';

/** Surveys the file or folder that `request.git` names. Paths in the survey start at `root`. */
export async function surveyLocal(request: SourceRequest): Promise<{ root: string; survey: Survey }> {
  const real = fs.realpathSync.native(request.git);
  const named = isSkillMd(path.basename(real)) ? path.dirname(real) : real;
  // From one folder up, a skill's own folder is not a repository's root, and hides what is inside it.
  const [root, start] = [path.dirname(named), path.basename(named)];
  const unreadable: Finding[] = [];
  const tree = guardedTree(folderTree(root), (finding) => unreadable.push(finding));
  const single = candidateAt(tree, start);
  // What was named must be a skill, so its fault is the command's.
  if (single) await readSkill(tree, single, '', start);
  const survey = await surveyTree(tree, start, { ...request, path: start });
  survey.findings.push(...linkedSkills(survey, root, start), ...unreadable);
  return { root, survey };
}

/** A search follows no symlink, so it misses these unless it also passes their targets. */
function linkedSkills({ tree, all }: Survey, root: string, start: string): Finding[] {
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
