import { diff3Merge } from 'node-diff3';
import type { SkillFile } from '../skill/skill.ts';
import { sortedBy } from '../support/collections.ts';
import { pairByPath, textOf } from './patch-format.ts';

export interface Merge {
  files: SkillFile[];
  /** The paths whose files now hold conflict markers. */
  conflicts: string[];
}

/** Carries the step from `base` to `ours` over to `theirs`. */
export function mergeFiles(
  base: readonly SkillFile[],
  ours: readonly SkillFile[],
  theirs: readonly SkillFile[],
  theirName: string = 'upstream',
): Merge {
  const merged = new Map(theirs.map((file) => [file.path, file]));
  const conflicts: string[] = [];
  for (const { path, old, now } of pairByPath(base, ours)) {
    const upstream = merged.get(path);
    const [was, mine, other] = [old, now, upstream].map((file) => file && textOf(file));
    const outcome =
      other === was || other === mine
        ? { text: mine, clean: true }
        : mine === was
          ? { text: other, clean: true }
          : mergeText(was, mine, other, theirName);
    if (!outcome.clean) conflicts.push(path);
    const executable = (now?.executable === old?.executable ? upstream : now)?.executable === true;
    if (outcome.text === undefined) merged.delete(path);
    else merged.set(path, { path, bytes: Buffer.from(outcome.text, 'latin1'), executable });
  }
  return { files: sortedBy(merged.values(), ({ path }) => path), conflicts };
}

function mergeText(
  base: string | undefined,
  ours: string | undefined,
  theirs: string | undefined,
  theirName: string,
): { text: string; clean: boolean } {
  const linesOf = (text = ''): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const block = (lines: readonly string[]): string => lines.join('').replace(/([^\n])$/, '$1\n');
  const marked = (a: readonly string[], b: readonly string[]): string =>
    `<<<<<<< your patch\n${block(a)}=======\n${block(b)}>>>>>>> ${theirName}\n`;
  // One side deleted the file, or it has no lines to merge by.
  if (ours === undefined || theirs === undefined || ours.includes('\0'))
    return { text: marked(linesOf(ours), linesOf(theirs)), clean: false };
  const regions = diff3Merge(linesOf(ours), linesOf(base), linesOf(theirs), { excludeFalseConflicts: true });
  const text = regions
    .map(({ ok, conflict }) => (conflict ? marked(conflict.a, conflict.b) : (ok ?? []).join('')))
    .join('');
  return { text, clean: regions.every(({ conflict }) => !conflict) };
}
