import path from 'node:path';
import { assignLayers } from '../../install/resolve/assign-layers.ts';
import { faultsOf } from '../../install/resolve/discover-source.ts';
import { mentionNamesakes } from '../../install/resolve/namesakes.ts';
import { readSelection } from '../../install/resolve/read-selection.ts';
import { selectSkills } from '../../install/resolve/select-skills.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { type LayerConfig, layerNamed } from '../../project/layers/layers.ts';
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
import { discoverLocal, type LocalSource } from './discover-local.ts';

export interface LocalSkill extends DiscoveredSkill {
  /** Where it is on disk. */
  origin: string;
  files: SkillFile[];
  layer: LayerConfig;
}

/** A skill's files, or the error that kept them from being read, and what was left out of it on the way. */
interface LocalContent {
  files: SkillFile[];
  error?: unknown;
  findings: Finding[];
  dotFiles: string[];
}

/** Takes a file or folder through the stages of a git source, and reports all that it leaves out. */
export async function readLocalSkills(
  request: SourceRequest,
  layers: readonly LayerConfig[],
  reporter: Reporter,
): Promise<LocalSkill[]> {
  const source = await discoverLocal(request);
  const { picked, named } = selectSkills(source, request.git);
  const originOf = (skill: DiscoveredSkill): string => path.join(source.root, skill.path);
  // What we generated in a native folder is nobody's work, so it is not copied.
  const handMade = picked.filter((skill) => !isGenerated(originOf(skill)));
  // A copy brings no skills beyond those that were picked.
  const selected = await readSelection(handMade, [], (skill) => readContent(source, skill));

  const faults = selected.flatMap((skill) => {
    const { findings, error } = skill.content;
    for (const finding of findings) reporter.warn(finding);
    if (!error) return [];
    if (!isForbidden(error)) throw error;
    const fault = unreadable(shortPath(source.root, error.path ?? originOf(skill)));
    if (named.has(skill.path) || picked.length === 1) throw fault;
    return findingOf(fault);
  });
  const read = selected.filter(({ content }) => !content.error);
  const dotFiles = read.flatMap(({ content }) => content.dotFiles);
  for (const finding of [...leftOut([...faultsOf(source), ...faults], dotFiles), ...mentionNamesakes(source, picked)])
    reporter.warn(finding);

  const assigned = assignLayers(source, read, layers);
  return read.map((skill) => ({
    ...skill,
    origin: originOf(skill),
    files: skill.content.files,
    layer: layerNamed(layers, assigned.get(skill.path)?.layer as string),
  }));
}

function isGenerated(origin: string): boolean {
  return readNativeList(path.dirname(origin)).has(path.basename(origin));
}

async function readContent({ root, tree }: LocalSource, skill: DiscoveredSkill): Promise<LocalContent> {
  const isFolder = skill.packaging === 'folder';
  const dotFiles = new Set<string>();
  const omit = (file: string): boolean => {
    if (isStray(file) && !isLitter(file)) dotFiles.add(joinPath(skill.path, file));
    return isStray(file);
  };
  let findings: Finding[] = [];
  try {
    // A tree whose root is the skill lets no symlink reach outside the skill.
    const listing = isFolder
      ? await listSkillFiles(folderTree(path.join(root, skill.path)), { ...skill, path: '' }, skill.path, omit)
      : await listSkillFiles(tree, skill, skill.path, omit);
    findings = listing.findings;
    if (isFolder && ![...listing.origins.keys()].some(isSkillMd)) {
      const hint = 'put a real file in its place';
      throw new SkillCentralError('BAD_SKILL', 'is a symlink that leaves its skill', hint, { file: skill.entry });
    }
    return { files: await readPortableFiles(listing), findings, dotFiles: [...dotFiles] };
  } catch (error) {
    return { files: [], error, findings, dotFiles: [] };
  }
}

/** One warning of each kind. Its list is never cut short, since `doctor` cannot tell later what was not copied. */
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
      hint: 'before you delete the original, copy over any that you need, and have git ignore the private ones',
    },
  ];
  return kinds.flatMap(({ headline, details, hint }) =>
    details.length > 0 ? warning('LEFT_OUT', withDetails(headline, details, Infinity), hint) : [],
  );
}
