/** The one way to a skill's patch: find the team's version, carry it to the new pin, add hand edits, and take the diff. */
import { originOf } from '../../project/lock/lock.ts';
import { manifestOf } from '../../skill/integrity.ts';
import { scanFiles } from '../../skill/scan/scan.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { checkedFiles, createPatch, pairByPath, tryPatch } from './format.ts';
import { readHandEdits, withHandEdits } from './hand-edits.ts';
import { madeOn, withHeader } from './header.ts';
import { OpenConflicts, type PatchJob, patchNameOf } from './job.ts';
import type { PatchOutcome, PatchTask } from './task.ts';
import { teamFiles, unsavedMergeError } from './team-files.ts';

export async function workOutPatch(job: PatchJob, task: PatchTask): Promise<PatchOutcome> {
  const { skill, upstream, resolved } = job;
  const { source, id } = skill;
  try {
    const edits = task.records ? await readHandEdits(job, task.force) : undefined;
    const team = await teamFiles(job, task, edits);
    // A resolution is in no committed file, so it counts only where it can go into the patch.
    if (task.keepsFile && resolved.length > 0) throw unsavedMergeError(job);
    const merged = edits ? await withHandEdits(job, edits, team.files) : team.files;
    const files = checkedFiles(merged, upstream.files, patchNameOf(job));
    const paths = pairByPath(upstream.files, files).map(({ path }) => path);
    const patch = task.keepsFile ? team.patch : paths.length > 0 ? patchFor(job, task, files, team.patch) : undefined;

    // The scan must see what the agent will.
    const findings = [...upstream.findings, ...scanFiles(files, id)];
    const content = { files, manifest: manifestOf(files), findings, patch };
    return { source, id, patch, content, paths, resolved, read: edits?.read };
  } catch (error) {
    if (!(error instanceof OpenConflicts)) throw error;
    return { source, id, patch: undefined, conflicts: error.conflicts };
  }
}

/** An old patch that still gives these files stays as it is, so that no committed file changes for nothing. */
function patchFor(job: PatchJob, { previous }: PatchTask, files: SkillFile[], old: Buffer | undefined): Buffer {
  const { skill, upstream } = job;
  const isOnPin = old && (madeOn(old) ?? previous)?.integrity === upstream.integrity;
  const patched = isOnPin && tryPatch(upstream.files, old, patchNameOf(job));
  if (old && patched && pairByPath(patched, files).length === 0) return old;
  return withHeader(originOf(skill), createPatch(upstream.files, files));
}
