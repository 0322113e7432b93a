/** Patches are git-style diffs. Text is handled as Latin-1, one character per byte, so any file survives exactly. */
import {
  applyPatch as applyHunks,
  formatPatch,
  parsePatch as parseDiff,
  reversePatch,
  type StructuredPatch,
  structuredPatch,
} from 'diff';
import { mainFileOf, type SkillFile } from '../../skill/skill.ts';
import { byPath } from '../../skill/trees/file-tree.ts';
import { assertSafePaths } from '../../skill/trees/safe-path.ts';
import { sortedBy, unique } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import { shorten } from '../../support/text/wording.ts';

const NO_FILE = '/dev/null';
const MOST_CHANGED_LINES = 2000;
const MOST_LINES_OFF = 100_000;

/** What messages call a patch and its skill. */
export interface PatchName {
  file: string;
  id: string;
}

/** The part of a patch that is about one file. */
export interface FilePatch extends StructuredPatch {
  path: string;
  isCreate: boolean;
  isDelete: boolean;
}

export function createPatch(before: readonly SkillFile[], after: readonly SkillFile[], folder = ''): Buffer {
  const parts = pairByPath(before, after).map(({ path, old, now }) =>
    formatPatch({
      ...diffOf(old, now),
      isGit: true,
      oldFileName: old ? `a/${folder}${path}` : NO_FILE,
      newFileName: now ? `b/${folder}${path}` : NO_FILE,
      isCreate: !old,
      isDelete: !now,
      ...(old?.executable !== now?.executable && { oldMode: modeOf(old), newMode: modeOf(now) }),
    }),
  );
  return Buffer.from(parts.join(''), 'latin1');
}

export function applyPatch(files: readonly SkillFile[], patch: Buffer, name: PatchName): SkillFile[] {
  return tryPatch(files, patch, name) ?? refuse(name, 'does not apply to the files that it was made on');
}

/** Nothing if the patch was made on other files. With `undo`, it gives the files that the patch was made on. */
export function tryPatch(
  files: readonly SkillFile[],
  patch: Buffer,
  name: PatchName,
  direction: 'apply' | 'undo' = 'apply',
): SkillFile[] | undefined {
  const result = byPath(files);
  for (const part of parsePatch(patch, name)) {
    const applied = applyToFile(result.get(part.path), direction === 'undo' ? reversed(part) : part);
    if (applied === 'misfit') return undefined;
    if (applied === 'deleted') result.delete(part.path);
    else result.set(part.path, applied);
  }
  return checkedFiles([...result.values()], files, name);
}

export function applyToFile(old: SkillFile | undefined, part: FilePatch): SkillFile | 'deleted' | 'misfit' {
  if (part.isCreate !== (old === undefined) || !mayFit(old, part)) return 'misfit';
  const text = applyHunks(textOf(old), part, { autoConvertLineEndings: false });
  if (text === false || (part.isDelete && text !== '')) return 'misfit';
  const executable = part.newMode ? part.newMode === '100755' : old?.executable === true;
  return part.isDelete ? 'deleted' : { path: part.path, bytes: Buffer.from(text, 'latin1'), executable };
}

/** The result of a patch, sorted, once it is known to be a skill that is safe to write. */
export function checkedFiles(files: readonly SkillFile[], before: readonly SkillFile[], name: PatchName): SkillFile[] {
  const [paths, oldPaths] = [files.map(({ path }) => path), before.map(({ path }) => path)];
  try {
    assertSafePaths(paths, name.file);
  } catch (error) {
    const hint = `rename that file in the installed skill and run \`skill-central patch ${name.id}\`, or give the patch up with \`--drop\``;
    throw Object.assign(error as Error, { hint });
  }
  if (mainFileOf(paths) !== mainFileOf(oldPaths)) refuse(name, 'leaves no skill behind');
  return sortedBy(files, ({ path }) => path);
}

export function parsePatch(patch: Buffer, name: PatchName): FilePatch[] {
  let parts: StructuredPatch[];
  try {
    parts = parseDiff(patch.toString('latin1'));
  } catch (error) {
    return refuse(name, `is not a patch: ${shorten((error as Error).message, 200)}`);
  }
  return parts.map((part) => {
    const isDelete = part.isDelete === true || part.newFileName === NO_FILE;
    const path = (isDelete ? part.oldFileName : part.newFileName)?.replace(/^[ab]\//, '');
    const isCreate = part.isCreate === true || part.oldFileName === NO_FILE;
    return { ...part, isCreate, isDelete, path: path ?? refuse(name, 'is not a patch: it names no file') };
  });
}

export interface FilePair {
  path: string;
  old: SkillFile | undefined;
  now: SkillFile | undefined;
}

/** The files that differ. */
export function pairByPath(before: readonly SkillFile[], after: readonly SkillFile[]): FilePair[] {
  const [olds, nows] = [byPath(before), byPath(after)];
  return unique([...before, ...after].map(({ path }) => path))
    .sort()
    .map((path) => ({ path, old: olds.get(path), now: nows.get(path) }))
    .filter(({ old, now }) => !(old && now && old.executable === now.executable && old.bytes.equals(now.bytes)));
}

export function diffOf(old: SkillFile | undefined, now: SkillFile | undefined): StructuredPatch {
  const [from, to] = [textOf(old), textOf(now)];
  const diff = (a: string, b: string): StructuredPatch =>
    structuredPatch('', '', a, b, undefined, undefined, { context: 3 });
  if (from === '' || to === '') return diff(from, to);
  const minimal = structuredPatch('', '', from, to, undefined, undefined, {
    context: 3,
    maxEditLength: MOST_CHANGED_LINES,
  });
  if (minimal) return minimal;
  // The search for the smallest diff is quadratic, so a rewritten file is replaced whole.
  const [removal, addition] = [diff(from, ''), diff('', to)];
  const hunks = removal.hunks.map((hunk) => ({
    ...hunk,
    newLines: addition.hunks[0]?.newLines ?? 0,
    lines: [...hunk.lines, ...(addition.hunks[0]?.lines ?? [])],
  }));
  return { ...removal, hunks };
}

export function textOf(file: SkillFile | undefined): string {
  return file?.bytes.toString('latin1') ?? '';
}

function reversed(part: FilePatch): FilePatch {
  const { hunks } = reversePatch(part);
  return { ...part, hunks, isCreate: part.isDelete, isDelete: part.isCreate, newMode: part.oldMode };
}

/** The library looks for a hunk line by line from where it claims to be, however far off that is. */
function mayFit(old: SkillFile | undefined, { hunks }: FilePatch): boolean {
  return hunks.every(({ oldStart }) => oldStart <= (old?.bytes.length ?? 0) + MOST_LINES_OFF);
}

function refuse({ file, id }: PatchName, why: string): never {
  const hint = `delete it, then write it again with \`skill-central patch ${id}\`, or give it up with \`--drop\``;
  throw new SkillCentralError('STALE_PATCH', why, hint, { file });
}

function modeOf(file: SkillFile | undefined): string {
  return file?.executable ? '100755' : '100644';
}
