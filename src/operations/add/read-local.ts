import path from 'node:path';
import { withLinks } from '../../install/resolve/gather.ts';
import { mentionNamesakes } from '../../install/resolve/namesakes.ts';
import { noSkills, noSuchSkill } from '../../install/resolve/not-offered.ts';
import { select } from '../../install/resolve/select.ts';
import { faultsOf, type Survey } from '../../install/resolve/survey.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { readNativeList } from '../../project/native-list.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { isSkillMd, type SkillFile } from '../../skill/skill.ts';
import { listSkillFiles, readPortableFiles } from '../../skill/skill-files.ts';
import { isLitter, isStray } from '../../skill/stray-files.ts';
import { joinPath } from '../../skill/trees/file-tree.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { isForbidden, unreadable } from '../../skill/trees/guarded-tree.ts';
import type { Reporter } from '../../support/context.ts';
import { shortPath } from '../../support/disk/files.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { type Finding, findingOf, warning } from '../../support/finding.ts';
import { count } from '../../support/text/wording.ts';
import { surveyLocal } from './survey-local.ts';

export interface LocalSkill {
  find: DiscoveredSkill;
  location: string;
  files: SkillFile[];
  links: string[];
}

/** Reads the selected skills of a file or folder, and reports all that it leaves out. */
export async function readLocalSkills(
  request: SourceRequest,
  reporter: Reporter,
): Promise<{ survey: Survey; found: LocalSkill[] }> {
  const { root, survey } = await surveyLocal(request);
  const { picked, named, unmatched, idleExclusions } = select(survey, request);
  const [typo] = [...unmatched, ...idleExclusions];
  if (typo !== undefined) throw noSuchSkill(survey, typo, request);
  if (picked.length === 0) throw noSkills(survey, request);

  const faults = faultsOf(survey);
  const dotFiles: string[] = [];
  const read: Omit<LocalSkill, 'links'>[] = [];
  for (const find of picked) {
    const location = path.join(root, find.path);
    // What we generated in a native folder is nobody's work.
    if (readNativeList(path.dirname(location)).has(path.basename(location))) continue;
    try {
      const { files, hidden } = await readFiles(survey, find, location, reporter);
      read.push({ find, location, files });
      dotFiles.push(...hidden);
    } catch (error) {
      if (!isForbidden(error)) throw error;
      const fault = unreadable(shortPath(root, error.path ?? location));
      if (named.has(find.path) || picked.length === 1) throw fault;
      faults.push(findingOf(fault));
    }
  }
  for (const finding of [...leftOut(faults, dotFiles), ...mentionNamesakes(survey, picked, picked, request.git)])
    reporter.warn(finding);
  return { survey, found: withLinks(read) };
}

async function readFiles(
  survey: Survey,
  find: DiscoveredSkill,
  location: string,
  reporter: Reporter,
): Promise<{ files: SkillFile[]; hidden: Set<string> }> {
  const isFolder = find.packaging === 'folder';
  const hidden = new Set<string>();
  const omit = (file: string): boolean => {
    if (isStray(file) && !isLitter(file)) hidden.add(joinPath(find.path, file));
    return isStray(file);
  };
  // Rooted at the skill, a tree lets no symlink reach outside it.
  const [tree, candidate] = isFolder ? [folderTree(location), { ...find, path: '' }] : [survey.tree, find];
  const listing = await listSkillFiles(tree, candidate, find.path, omit);
  for (const finding of listing.findings) reporter.warn(finding);
  if (isFolder && ![...listing.origins.keys()].some(isSkillMd)) {
    throw new SkillCentralError('BAD_SKILL', 'is a symlink that leaves its skill', 'put a real file in its place', {
      file: find.entry,
    });
  }
  return { files: await readPortableFiles(listing), hidden };
}

/** One warning of each kind, and whole: what was not copied is nowhere for `doctor` to find later. */
function leftOut(faults: readonly Finding[], dotFiles: readonly string[]): Finding[] {
  const kinds = [
    {
      headline: `left out ${count(faults.length, 'skill')} that could not be read`,
      details: faults.map(({ message, hint }) => `${message}; ${hint}`),
      hint: 'mend them, then run the command again',
    },
    {
      headline: `left out ${count(dotFiles.length, 'hidden file')}, since a layer serves no name that starts with a dot`,
      details: dotFiles,
      hint: 'if a skill needs one, rename it; or add the skill from a git repository, which keeps what is committed',
    },
  ];
  return kinds.flatMap(({ headline, details, hint }) =>
    details.length > 0 ? warning('LEFT_OUT', withDetails(headline, details, Infinity), hint) : [],
  );
}
