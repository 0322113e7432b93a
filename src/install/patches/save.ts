import { entryOf, type Lock, lockedSkillsOf } from '../../project/lock/lock.ts';
import { type Project, shown } from '../../project/project.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { fileOf, forgetConflicts } from './merge/conflicts.ts';
import { patchPlace, storePatch } from './store.ts';
import type { PatchOutcome } from './task.ts';

/** Before the lock is written. A patch is a person's work: it is deleted only on request, or once upstream has it. */
export function storePatches(project: Project, outcomes: readonly PatchOutcome[]): void {
  for (const { source, id, patch } of outcomes) storePatch(project, source, id, patch);
}

/** After the lock is written. */
export function retirePatches(project: Project, before: Lock, after: Lock, outcomes: readonly PatchOutcome[]): void {
  for (const outcome of outcomes) {
    const { source, id, patch, resolved = [] } = outcome;
    for (const conflict of resolved)
      project.context.reporter.note(`Took your resolution in ${shown(project, fileOf(project, conflict))}`);
    const hasMoved = entryOf(before, outcome)?.integrity !== entryOf(after, outcome)?.integrity;
    if (!patch || resolved.length > 0 || hasMoved) forgetConflicts(project, source, id, resolved);
  }
  for (const skill of before === after ? [] : lockedSkillsOf(before)) {
    if (skill.locked.patch && !entryOf(after, skill))
      project.context.reporter.warn(unusedPatch(project, skill.source, skill.id));
  }
}

export function unusedPatch(project: Project, source: string, id: string): Finding {
  const hint =
    'it applies again if that skill is added back; if the skill or its source has a new name, rename the file to match and `patch` that skill; otherwise delete it';
  const place = patchPlace(project, { source, id });
  return warning('UNUSED_PATCH', `is kept, but the lock applies it to no \`${id}\` of \`${source}\``, hint, place);
}
