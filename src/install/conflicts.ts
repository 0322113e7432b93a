/**
 * Where a patch and an update collide, each file with conflict markers is laid out for a person to resolve:
 *
 *     .skills/.cache/.conflicts/<source>/<id>/<hash of the marked text>/<path>
 *
 * So a resolution counts for exactly the conflict that it answered, whatever else upstream or the patch does meanwhile.
 */
import fs from 'node:fs';
import path from 'node:path';
import { firstConflictLine } from '../project/conflict-markers.ts';
import { cachePath, type Project, shown } from '../project/project.ts';
import type { SkillFile } from '../skill/skill.ts';
import { writeSkillFiles } from '../skill/write-files.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';
import { readIfThere, removeIfEmpty, removeTree } from '../support/files.ts';
import { sha256 } from '../support/hash.ts';
import { replaceWhole } from '../support/replace.ts';
import { listOf } from '../support/wording.ts';

export interface PatchConflict {
  source: string;
  id: string;
  marked: SkillFile;
}

export function conflictsOf({
  drafts,
}: {
  drafts: ReadonlyMap<string, { skills: ReadonlyMap<string, { conflicts?: SkillFile[] }> }>;
}): PatchConflict[] {
  return [...drafts].flatMap(([source, { skills }]) =>
    [...skills].flatMap(([id, { conflicts = [] }]) => conflicts.map((marked) => ({ source, id, marked }))),
  );
}

/** What a person has made of a conflict. Deleting the file is one way to resolve it. */
export function resolutionOf(project: Project, conflict: PatchConflict): Buffer | 'deleted' | 'open' {
  const folder = folderOf(project, conflict);
  if (!fs.existsSync(folder)) return 'open';
  const bytes = readIfThere(path.join(folder, conflict.marked.path));
  if (!bytes) return 'deleted';
  return firstConflictLine(bytes.toString('latin1')) === undefined ? bytes : 'open';
}

/** A folder that is there already may hold half a resolution, and is left alone. */
export function layOutConflicts(project: Project, conflicts: readonly PatchConflict[]): void {
  for (const conflict of conflicts) {
    const folder = folderOf(project, conflict);
    if (!fs.existsSync(folder)) replaceWhole(folder, (draft) => writeSkillFiles(draft, [conflict.marked]));
  }
}

export function forgetConflicts(project: Project, source: string, id: string): void {
  const folder = cachePath(project, '.conflicts', source);
  removeTree(path.join(folder, id));
  if (removeIfEmpty(folder)) removeIfEmpty(path.dirname(folder));
}

export function conflictError(
  project: Project,
  conflicts: readonly PatchConflict[],
  { dryRun, isMerge }: { dryRun: boolean; isMerge: boolean },
): SkillCentralError {
  const ids = [...new Set(conflicts.map(({ id }) => id))];
  const files = conflicts.map((conflict) =>
    dryRun
      ? `${conflict.id}/${conflict.marked.path}`
      : shown(project, path.join(folderOf(project, conflict), conflict.marked.path)),
  );
  const rival = isMerge ? "the other branch's changes" : 'upstream, so the old pin stays';
  const message = withDetails(`the patch for ${listOf(ids)} conflicts with ${rival}`, files);
  const resolve = dryRun
    ? 'a real `update` lays those files out for you to resolve'
    : 'resolve the markers in those files and run the command again';
  return new SkillCentralError(
    'PATCH_CONFLICT',
    message,
    `${resolve}, or give the patch up with \`skill-central patch --drop ${ids.join(' ')}\``,
  );
}

function folderOf(project: Project, { source, id, marked }: PatchConflict): string {
  return cachePath(
    project,
    '.conflicts',
    source,
    id,
    sha256(Buffer.concat([Buffer.from(marked.path), marked.bytes])).slice(0, 8),
  );
}
