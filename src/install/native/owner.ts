/** Tells what we wrote in a native folder from what a person put there. */
import fs from 'node:fs';
import path from 'node:path';
import {
  editsOf,
  type Inspection,
  inspectFolder,
  unwritten,
  type WrittenFile,
  workIn,
} from '../../project/receipt/inspect.ts';
import { manifestOf } from '../../skill/integrity.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { CANNOT_READ, lstatIfThere, statIfThere } from '../../support/disk/files.ts';
import { unlessFailsWith } from '../../support/error.ts';

export function asWritten(files: readonly SkillFile[]): WrittenFile[] {
  return unwritten(manifestOf(files));
}

/** Whether the folder holds just these files. */
export function holdsExactly(place: string, files: readonly WrittenFile[]): boolean {
  return judge(place, files, (found) => editsOf(found, files).length === 0);
}

/** Whether a folder that we wrote can go without losing anyone's work. A blank file is a power cut's doing. */
export function holdsNoWork(place: string, files: readonly WrittenFile[]): boolean {
  const isBlank = (file: string): boolean =>
    files.some((written) => written.path === file) &&
    lstatIfThere(path.join(place, file))?.isFile() === true &&
    fs.readFileSync(path.join(place, file)).every((byte) => byte === 0);
  return judge(place, files, (found) => workIn(found, files).every(isBlank));
}

/** Whether a link is broken, or still leads to where the project was before a move, as an absolute junction does. */
export function isLeftBehind(place: string, root: string, target: string | undefined): boolean {
  const named = fs.readlinkSync(place);
  const isInOldRoot =
    target !== undefined &&
    path.isAbsolute(named) &&
    path.resolve(named).endsWith(path.sep + path.relative(root, target));
  return isInOldRoot || !statIfThere(place);
}

/** A private file is someone's work, and an unreadable one may be. */
function judge(place: string, files: readonly WrittenFile[], test: (found: Inspection) => boolean): boolean {
  const verdict = unlessFailsWith(CANNOT_READ, () => {
    const found = inspectFolder(place, files);
    return found?.private.length === 0 && test(found);
  });
  return verdict === true;
}
