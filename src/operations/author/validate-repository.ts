import fs from 'node:fs';
import path from 'node:path';
import { discoverSource, faultsOf } from '../../install/resolve/discover-source.ts';
import { mentionNamesakes } from '../../install/resolve/namesakes.ts';
import { readConfig } from '../../project/config/config-file.ts';
import { locateProject, type Project, shown } from '../../project/project.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { readSkill } from '../../skill/read-skill.ts';
import { listSkillFiles } from '../../skill/skill-files.ts';
import { type FileTree, joinPath } from '../../skill/trees/file-tree.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { guardedTree } from '../../skill/trees/guarded-tree.ts';
import { checkoutAround, workTree } from '../../sources/git/work-tree.ts';
import { isWithin, landingPath, toPosix } from '../../support/disk/files.ts';
import type { Finding } from '../../support/finding.ts';
import { auditContent } from './audit-skill.ts';

/** A folder that has one of these and no `.git` is a download of a repository. */
const SIGNS_OF_A_REPOSITORY = ['package.json', '.claude-plugin', 'skills'];

/** Checks the skills that `add` would discover in a folder. Nothing, if the folder is a layer's, or no repository's. */
export async function validateRepository(
  project: Project,
  folder: string,
): Promise<{ checked: number; findings: Finding[] } | undefined> {
  const real = landingPath(folder);
  const repository = isInLayer(project, folder) ? undefined : await repositoryAround(project, real);
  if (!repository) return undefined;
  const { root } = repository;
  const unreadable: Finding[] = [];
  const tree = guardedTree(repository.tree, (finding) => unreadable.push(finding));
  const source = await discoverSource(tree, path.basename(root), {
    git: root,
    path: toPosix(path.relative(root, real)),
  });
  const faults = faultsOf({ ...source, findings: [...source.findings, ...unreadable] });
  const findings = [
    ...faults.map((fault) => ({ ...fault, severity: 'error' as const })),
    ...mentionNamesakes(source, source.skills).map((namesake) => ({
      ...namesake,
      hint: 'give one of them another `name`',
    })),
  ];
  for (const skill of source.skills) findings.push(...(await audit(tree, skill)));
  const label = shown({ ...project, root: landingPath(project.root) }, root);
  return {
    checked: source.skills.length,
    findings: label === '.' ? findings : findings.map((one) => below(label, one)),
  };
}

/** The layers are those of the project that we run in, and of the one that holds the folder. */
function isInLayer(project: Project, folder: string): boolean {
  const { context } = project;
  if (folder.split(path.sep).includes('.skills')) return true;
  return [project, locateProject({ ...context, cwd: folder })]
    .flatMap((owner) => readConfig(owner).layers)
    .some((layer) => isWithin(landingPath(layer.path), landingPath(folder)));
}

async function repositoryAround(
  { context }: Project,
  folder: string,
): Promise<{ root: string; tree: FileTree } | undefined> {
  const root = checkoutAround(folder);
  const tree = root === undefined ? undefined : await workTree(context, root);
  // A folder that git ignores is no part of the checkout around it.
  if (root !== undefined && tree?.kindOf(toPosix(path.relative(root, folder))) === 'folder') return { root, tree };
  const isDownload = SIGNS_OF_A_REPOSITORY.some((name) => fs.existsSync(path.join(folder, name)));
  return isDownload ? { root: folder, tree: folderTree(folder) } : undefined;
}

function audit(tree: FileTree, discovered: DiscoveredSkill): Promise<Finding[]> {
  const label =
    discovered.packaging === 'file' ? path.posix.dirname(discovered.path).replace(/^\.$/, '') : discovered.path;
  return auditContent({
    // A clone's folder can have any name, so a skill at the root is not compared with it.
    read: () => readSkill(tree, discovered, '', discovered.skill.id),
    list: () => listSkillFiles(tree, discovered, label, (file) => discovered.omit?.includes(file) === true),
    mainFile: discovered.entry,
    exists: (target) =>
      discovered.packaging === 'folder' && tree.kindOf(path.posix.join(discovered.path, target)) !== undefined,
  });
}

/** The finding, with its file named from outside the repository. */
function below(folder: string, finding: Finding): Finding {
  const { file, message } = finding;
  return file === undefined
    ? finding
    : { ...finding, file: joinPath(folder, file), message: joinPath(folder, message) };
}
