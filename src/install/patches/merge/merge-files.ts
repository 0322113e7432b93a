import type { SkillFile } from '../../../skill/skill.ts';
import { byPath } from '../../../skill/trees/file-tree.ts';
import { sortedBy } from '../../../support/collections.ts';
import type { Context } from '../../../support/context.ts';
import { pairByPath, textOf } from '../format.ts';
import { type Labels, mergeText } from './merge-text.ts';

export interface Merge {
  files: SkillFile[];
  /** Those of the files that hold conflict markers. */
  conflicts: SkillFile[];
}

export interface ThreeWays {
  /** Where it is not known, every difference between the two sides is a conflict. */
  base: readonly SkillFile[] | undefined;
  ours: readonly SkillFile[];
  theirs: readonly SkillFile[];
}

/** Git's own threshold for a rename. */
const SHARE_OF_A_RENAME = 0.5;

export async function mergeFiles(context: Context, sides: ThreeWays, labels: Labels): Promise<Merge> {
  const { base, ours, theirs } = followRenames(sides);
  const bases = byPath(base ?? []);
  const merged = byPath(ours);
  const conflicts: SkillFile[] = [];
  for (const { path, old: mine, now: other } of pairByPath(ours, theirs)) {
    const was = bases.get(path);
    const changed = isSame(mine, other) || (base && isSame(other, was)) ? [mine] : base && isSame(mine, was) && [other];
    const { bytes, isClean } = changed
      ? { bytes: changed[0]?.bytes, isClean: true }
      : await mergeText(context, [was?.bytes, mine?.bytes, other?.bytes], labels);
    const executable = (mine && mine.executable !== was?.executable ? mine : (other ?? mine))?.executable === true;
    const file = bytes && { path, bytes, executable };
    if (file) merged.set(path, file);
    else merged.delete(path);
    if (file && !isClean) conflicts.push(file);
  }
  return { files: sortedBy(merged.values(), ({ path }) => path), conflicts };
}

function isSame(a: SkillFile | undefined, b: SkillFile | undefined): boolean {
  return a && b ? a.bytes.equals(b.bytes) : a === b;
}

/** Where one side moved a file that the other changed, all three get it under its new name. */
function followRenames({ base, ours, theirs }: ThreeWays): ThreeWays {
  if (!base) return { base, ours, theirs };
  const renames = new Map([...renamesIn(base, ours, theirs), ...renamesIn(base, theirs, ours)]);
  const renamed = (files: readonly SkillFile[]): SkillFile[] =>
    files.map((file) => ({ ...file, path: renames.get(file.path) ?? file.path }));
  return { base: renamed(base), ours: renamed(ours), theirs: renamed(theirs) };
}

function renamesIn(
  base: readonly SkillFile[],
  mover: readonly SkillFile[],
  changer: readonly SkillFile[],
): [from: string, to: string][] {
  const moves = pairByPath(base, mover);
  const changes = new Set(pairByPath(base, changer).flatMap(({ now }) => now?.path ?? []));
  const added = new Set(moves.flatMap(({ old, now }) => (now && !old && !changes.has(now.path) ? now : [])));
  return moves.flatMap(({ path, old, now }): [string, string][] => {
    if (!old || now || !changes.has(path)) return [];
    const [best] = [...added]
      .map((file) => ({ file, share: sharedLines(old, file) }))
      .sort((a, b) => b.share - a.share);
    if (!best || best.share < SHARE_OF_A_RENAME) return [];
    added.delete(best.file);
    return [[path, best.file.path]];
  });
}

function sharedLines(a: SkillFile, b: SkillFile): number {
  const linesOf = (file: SkillFile): Set<string> => new Set(textOf(file).match(/.+/g));
  const [first, second] = [linesOf(a), linesOf(b)];
  return [...first].filter((line) => second.has(line)).length / Math.max(first.size, second.size, 1);
}
