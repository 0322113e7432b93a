import { createHash } from 'node:crypto';
import type { SkillFile } from '../../skill/skill.ts';
import { listSkillFiles, readSkillFiles } from '../../skill/skill-files.ts';
import { type FileTree, isAtOrBelow, joinPath, nameOf } from '../../skill/trees/file-tree.ts';
import type { Pin } from '../../sources/git/fetch-commit.ts';
import { runLocalGit } from '../../sources/git/git.ts';
import type { Remote } from '../../sources/remote.ts';
import type { ForeignSkill } from './foreign-skill.ts';
import { asCheckedOut, withLf } from './line-ends.ts';

/** The names of the skills whose folder, in this commit, is not what their recorded hash was made of. */
export async function differingSkills(
  { remote, pin, tree }: { remote: Remote; pin: Pin; tree: FileTree },
  folders: ReadonlyMap<ForeignSkill, string>,
): Promise<string[]> {
  const treeId = async (folder: string): Promise<string> =>
    (await runLocalGit(remote.context, [`--git-dir=${remote.folder}`, 'rev-parse', `${pin.commit}:${folder}`])).trim();
  const differing: string[] = [];
  for (const [{ name, hash }, folder] of folders) {
    if (hash === undefined) continue;
    const isSame = hash.length === 40 ? (await treeId(folder)) === hash : await hasContentHash(tree, folder, hash);
    if (!isSame) differing.push(name);
  }
  return differing;
}

/** The global lock does not say which version's hash it holds. */
async function hasContentHash(tree: FileTree, folder: string, hash: string): Promise<boolean> {
  if ((await hashOfVersion2(tree, folder)) === hash) return true;
  const isLink = (path: string): boolean => tree.kindOf(joinPath(folder, path)) === 'symlink';
  const files = await filesOf(tree, folder, (path) => nameOf(path) === 'node_modules' || isLink(path));
  if (hashOfVersion1(files) === hash) return true;
  // Version 1 hashes a checkout, whose line ends git may have converted.
  for (const autocrlf of [false, true]) {
    const converted = files.map(async (file) => ({
      ...file,
      bytes: await asCheckedOut(tree, joinPath(folder, file.path), file.bytes, autocrlf),
    }));
    if (hashOfVersion1(await Promise.all(converted)) === hash) return true;
  }
  return false;
}

function hashOfVersion1(files: readonly SkillFile[]): string {
  const hash = createHash('sha256');
  for (const { path, bytes } of files.toSorted((a, b) => a.path.localeCompare(b.path))) hash.update(path).update(bytes);
  return hash.digest('hex');
}

/** A symlink counts as its target, if that is inside the folder. */
async function hashOfVersion2(tree: FileTree, folder: string): Promise<string> {
  const inFolder: FileTree = {
    ...tree,
    linkTarget: (link) => tree.linkTarget(link).then((to) => (to && isAtOrBelow(folder, to) ? to : undefined)),
  };
  const files = await filesOf(inFolder, folder, (path) =>
    ['metadata.json', '__pycache__', '__pypackages__'].includes(nameOf(path)),
  );
  const hash = createHash('sha256');
  for (const { path, bytes } of files.sort((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)))) {
    const content = withLf(bytes);
    hash.update(`${path}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

/** The skills inside the folder count too. */
async function filesOf(tree: FileTree, folder: string, omit: (path: string) => boolean): Promise<SkillFile[]> {
  return readSkillFiles(await listSkillFiles(tree, { path: folder, packaging: 'folder', entry: '' }, folder, omit));
}
