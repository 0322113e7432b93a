import { splitConflict } from '../project/conflict-markers.ts';
import type { LockedSource } from '../project/lock.ts';
import { patchFileOf, shown } from '../project/project.ts';
import type { SkillFile } from '../skill/skill.ts';
import { own, unique } from '../support/collections.ts';
import { hasCode } from '../support/error.ts';
import { resolutionOf } from './conflicts.ts';
import { readLocked } from './content.ts';
import { type Merge, mergeFiles } from './merge-files.ts';
import { applyPatch, createPatch } from './patch-format.ts';
import type { Workspace } from './workspace.ts';

export interface PatchOutcome {
  patch?: Buffer | undefined;
  patchHash?: string | undefined;
  /** The files that could not be merged, with conflict markers. */
  conflicts?: SkillFile[];
}

/** A source's history, as far as a patch needs it. */
export interface PatchHistory {
  name: string;
  previous: LockedSource | undefined;
  rival?: LockedSource | undefined;
}

/** Merges three ways, and takes up what a person has resolved since the last attempt. */
export async function rebasePatch(
  workspace: Workspace,
  history: PatchHistory,
  id: string,
  patch: Buffer,
  upstream: SkillFile[],
): Promise<PatchOutcome> {
  const { project } = workspace;
  const label = shown(project, patchFileOf(project, history.name, id));
  const merge: Merge = { files: upstream, conflicts: [] };
  for (const [position, side] of sidesOf(patch).entries()) {
    const base = (await findBase(workspace, history, id, side)) ?? upstream;
    const next = mergeFiles(
      base,
      applyPatch(base, side, label),
      merge.files,
      position === 0 ? 'upstream' : 'the other branch',
    );
    merge.files = next.files;
    merge.conflicts.push(...next.conflicts);
  }
  const conflicts: SkillFile[] = [];
  const files = merge.files.flatMap((file) => {
    if (!merge.conflicts.includes(file.path)) return file;
    const resolution = resolutionOf(project, { source: history.name, id, marked: file });
    if (resolution === 'open') conflicts.push(file);
    return typeof resolution === 'string' ? [] : { ...file, bytes: resolution };
  });
  if (conflicts.length > 0) return { conflicts };
  const rebased = createPatch(upstream, files);
  return { patch: rebased.length > 0 ? rebased : undefined };
}

/** Where git could not merge the patches of two branches, the file holds both. Ours comes last. */
function sidesOf(patch: Buffer): Buffer[] {
  const sides = splitConflict(patch.toString('latin1'), 'drop');
  return sides ? unique(sides.toReversed()).map((text) => Buffer.from(text, 'latin1')) : [patch];
}

/** The locked files that the patch applies to. After a merge, they may be either side's; or gone upstream. */
async function findBase(
  workspace: Workspace,
  { name, previous, rival }: PatchHistory,
  id: string,
  patch: Buffer,
): Promise<SkillFile[] | undefined> {
  for (const source of [previous, rival]) {
    const locked = own(source?.skills, id);
    if (!source || !locked) continue;
    try {
      const files = (await readLocked(workspace, name, source, [[id, locked]])).get(id)?.files;
      if (files && applyPatch(files, patch, '')) return files;
    } catch (error) {
      if (!hasCode(error, 'STALE_PATCH', 'COMMIT_GONE')) throw error;
    }
  }
  return undefined;
}
