import { compareText } from '../../support/collections.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { enforceLimit, LIMITS, limitError } from '../../support/limits.ts';
import { isSkillMd, type Packaging, packagingOfFile, SKILL_MD } from '../skill.ts';
import { type FileTree, joinPath, type TreeEntry } from '../trees/file-tree.ts';

/** A place in a tree that may hold a skill. */
export interface SkillLocation {
  path: string;
  packaging: Packaging;
  /** The file to read first: the `SKILL.md`, or else `path` itself. */
  entry: string;
  /** Its hash in the lock, at this commit. For an archive, that tells in which encoding its file names were read. */
  lockedIntegrity?: string | undefined;
}

export interface WalkRules {
  /** What to call the tree in messages. */
  label: string;
  report(finding: Finding): void;
  skip(folder: string, entry: TreeEntry): boolean;
  /** A `SKILL.md` at the root of the tree does not hide the skills below it. */
  looksBelowRootSkill?: boolean;
}

/** The one walk that finds skills, in a layer folder or a repository, in path order. */
export function walkForSkills(tree: FileTree, start: string, rules: WalkRules): SkillLocation[] {
  const found: SkillLocation[] = [];
  const add = (location: SkillLocation): void => enforceLimit('skills', found.push(location), rules.label || '.');

  const visit = (folder: string, depth: number): void => {
    if (depth > LIMITS.depth.most) return rules.report(findingOf(limitError('depth', joinPath(rules.label, folder))));
    const main = skillMdIn(tree, folder);
    if (main !== undefined) {
      add({ path: folder, packaging: 'folder', entry: main });
      if (folder !== '' || !rules.looksBelowRootSkill) return;
    }
    for (const entry of tree.list(folder).toSorted((a, b) => compareText(a.name, b.name))) {
      if (entry.name === '.git' || entry.name === 'node_modules' || rules.skip(folder, entry)) continue;
      const path = joinPath(folder, entry.name);
      const packaging = entry.kind === 'file' && packagingOfFile(entry.name);
      if (packaging) add({ path, packaging, entry: path });
      else if (entry.kind === 'folder') visit(path, depth + 1);
    }
  };

  const single = start === '' ? undefined : skillAt(tree, start);
  if (single) add(single);
  else visit(start, 0);
  return found;
}

/** The skill at exactly this path, whatever the rules of a walk would say. */
export function skillAt(tree: FileTree, path: string): SkillLocation | undefined {
  const kind = tree.kindOf(path);
  const linked = joinPath(path, SKILL_MD);
  const main =
    kind === 'folder' ? (skillMdIn(tree, path) ?? (tree.kindOf(linked) === 'symlink' ? linked : undefined)) : undefined;
  if (main !== undefined) return { path, packaging: 'folder', entry: main };
  const packaging = kind === 'file' ? packagingOfFile(path) : undefined;
  return packaging && { path, packaging, entry: path };
}

function skillMdIn(tree: FileTree, folder: string): string | undefined {
  // Trying `SKILL.md` before other cases of that name saves listing every skill's folder.
  const usual = joinPath(folder, SKILL_MD);
  if (tree.kindOf(usual) === 'file') return usual;
  const other = tree.list(folder).find(({ name, kind }) => kind === 'file' && isSkillMd(name));
  return other && joinPath(folder, other.name);
}
