import type { SkillFile } from '../../../skill/skill.ts';
import { byPath } from '../../../skill/trees/file-tree.ts';
import type { Context } from '../../../support/context.ts';
import { applyToFile, checkedFiles, type FilePatch, type PatchName, parsePatch } from '../format.ts';
import type { Merge } from './merge-files.ts';
import { type Labels, mergeText } from './merge-text.ts';

/**
 * Applies a patch when the files that it was made on are gone. A file whose hunks all find their lines takes them.
 * In any other, the lines that the hunks quote are all the base there is, so a person must look at the result.
 */
export async function placeWithoutBase(
  context: Context,
  upstream: readonly SkillFile[],
  patch: Buffer,
  name: PatchName,
  labels: Labels,
): Promise<Merge> {
  const result = byPath(upstream);
  const conflicts: SkillFile[] = [];
  for (const part of parsePatch(patch, name)) {
    const { path } = part;
    const old = result.get(path);
    const applied = applyToFile(old, part);
    if (applied === 'deleted' || (part.isDelete && !old)) result.delete(path);
    else if (applied !== 'misfit') result.set(path, applied);
    else if (!old?.bytes.equals(quoted(part, '+'))) {
      const marked = { path, executable: old?.executable === true, bytes: await markUp(context, old, part, labels) };
      result.set(path, marked);
      conflicts.push(marked);
    }
  }
  return { files: checkedFiles([...result.values()], upstream, name), conflicts };
}

async function markUp(context: Context, old: SkillFile | undefined, part: FilePatch, labels: Labels): Promise<Buffer> {
  const ours = part.isDelete ? undefined : quoted(part, '+');
  const guess = await mergeText(context, [quoted(part, '-'), ours, old?.bytes], labels);
  return guess.isClean ? (await mergeText(context, [undefined, guess.bytes, old?.bytes], labels)).bytes : guess.bytes;
}

/** The lines of the hunks, before or after the change. */
function quoted({ hunks }: FilePatch, side: '-' | '+'): Buffer {
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => line.startsWith(' ') || line.startsWith(side));
  return Buffer.from(lines.map((line) => `${line.slice(1)}\n`).join(''), 'latin1');
}
