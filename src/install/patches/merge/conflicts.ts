/**
 * Each file that could not be merged is laid out, with conflict markers, for a person to resolve:
 *
 *     .skills/.cache/.conflicts/<source>/<id>/<hash of the marked text>/<path>
 *
 * So a resolution counts for exactly the conflict that it answered, whatever else upstream or the patch does meanwhile.
 */

import fs from 'node:fs';
import path from 'node:path';
import { countMarkers } from '../../../project/lock/conflict-markers.ts';
import { entryOf, type SkillName, skillKey } from '../../../project/lock/lock.ts';
import { cachePath, type Project, shown } from '../../../project/project.ts';
import type { SkillFile } from '../../../skill/skill.ts';
import { unique } from '../../../support/collections.ts';
import { hasZeroedBlock, isRemnantOf } from '../../../support/disk/damage.ts';
import {
  listIfThere,
  readIfThere,
  removeIfEmpty,
  removeTree,
  toPosix,
  unlessMissing,
} from '../../../support/disk/files.ts';
import { replaceWhole, writeAtomically } from '../../../support/disk/replace.ts';
import { SkillCentralError, withDetails } from '../../../support/error.ts';
import { sha256 } from '../../../support/hash.ts';
import { isBinary } from '../../../support/text/decode.ts';
import { listOf } from '../../../support/text/wording.ts';
import type { Transaction } from '../../transaction.ts';
import { patchPlace } from '../store.ts';
import type { Labels } from './merge-text.ts';

export const EDITS_LABELS = ['your edits', "the team's version"] as const;

export interface Conflict extends SkillName {
  marked: SkillFile;
  labels: Labels;
}

/** What a person has made of a conflict. Deleting the file is one way to resolve it. */
export function resolutionOf(project: Project, conflict: Conflict): Buffer | 'deleted' | 'open' {
  const { marked, labels } = conflict;
  if (!fs.existsSync(folderOf(project, conflict))) return 'open';
  const bytes = readIfThere(fileOf(project, conflict));
  if (!bytes) return 'deleted';
  // A skill's own text may have lines that look like markers.
  const [before, after] = [marked.bytes.toString('latin1'), bytes.toString('latin1')];
  const opening = `<<<<<<< ${labels[0]}`;
  const inText = countMarkers(before) - 3 * (before.split(opening).length - 1);
  const isOpen = after.includes(opening) || countMarkers(after) > inText;
  return isOpen || isDamaged(bytes, marked) ? 'open' : bytes;
}

/** A file that is there already may hold half a resolution, and is left alone. */
export function layOutConflicts(project: Project, conflicts: readonly Conflict[]): void {
  for (const conflict of conflicts) {
    const { marked } = conflict;
    const bytes = readIfThere(fileOf(project, conflict));
    if (bytes && !isRemnantOf(bytes, marked.bytes)) continue;
    replaceWhole(folderOf(project, conflict), (draft) => writeAtomically(path.join(draft, marked.path), marked.bytes));
  }
}

/** Deletes the resolutions that went into a patch, and the conflicts that nobody began on. */
export function forgetConflicts(project: Project, source: string, id: string, resolved: readonly Conflict[]): void {
  const folder = cachePath(project, '.conflicts', source, id);
  const used = resolved.map(({ marked }) => nameOf(marked));
  for (const name of listIfThere(folder)) {
    if (used.includes(name) || isUntouched(path.join(folder, name))) removeTree(path.join(folder, name));
  }
  for (let empty = folder; empty !== project.cacheFolder && removeIfEmpty(empty); ) empty = path.dirname(empty);
}

/** `dropping` are the skills whose patches this command gives up, which the next must name again. */
export function conflictError(
  { project, lock, dryRun }: Transaction,
  conflicts: readonly Conflict[],
  dropping: readonly SkillName[],
): SkillCentralError {
  const files = conflicts.map((conflict) =>
    dryRun ? `${conflict.id}/${conflict.marked.path}` : shown(project, fileOf(project, conflict)),
  );
  const sides = unique(conflicts.map(({ labels }) => labels.join(' and '))).join(', or ');
  const headline = `${sides} change the same lines of ${listOf(unique(conflicts.map(({ id }) => id)))}`;
  const resolve = dryRun
    ? 'a real run lays those files out for you to resolve'
    : 'resolve the markers in those files and run the command again';
  const unlocked = conflicts.find((conflict) => !entryOf(lock.ours, conflict));
  const keys = unique([...dropping, ...conflicts].map(skillKey)).join(' ');
  const giveUp = conflicts.every(({ labels }) => labels === EDITS_LABELS)
    ? 'drop your edits with `skill-central install --force`'
    : unlocked
      ? `delete ${patchPlace(project, unlocked).file}`
      : `give up the whole patch, with everyone's changes, by \`skill-central patch --drop ${keys}\``;
  return new SkillCentralError(
    'PATCH_CONFLICT',
    withDetails(headline, files, files.length),
    `${resolve}, or ${giveUp}`,
  );
}

/** No symlink may lead there: a cloned project could have any file taken for a resolution. */
export function fileOf(project: Project, { source, id, marked }: Conflict): string {
  return cachePath(project, '.conflicts', source, id, nameOf(marked), marked.path);
}

function folderOf(project: Project, { source, id, marked }: Conflict): string {
  return cachePath(project, '.conflicts', source, id, nameOf(marked));
}

function nameOf(file: Pick<SkillFile, 'path' | 'bytes'>): string {
  return sha256(Buffer.concat([Buffer.from(file.path), file.bytes])).slice(0, 8);
}

function isDamaged(bytes: Buffer, marked: SkillFile): boolean {
  return isRemnantOf(bytes, marked.bytes) || (hasZeroedBlock(bytes) && !isBinary(marked.bytes));
}

function isUntouched(folder: string): boolean {
  const entries = unlessMissing(() => fs.readdirSync(folder, { recursive: true, withFileTypes: true })) ?? [];
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .every(
      (file) =>
        nameOf({ path: toPosix(path.relative(folder, file)), bytes: fs.readFileSync(file) }) === path.basename(folder),
    );
}
