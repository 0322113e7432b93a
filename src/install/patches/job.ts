import type { LockedSkill } from '../../project/lock/lock.ts';
import { shown } from '../../project/project.ts';
import { parseSkill } from '../../skill/read-skill.ts';
import { mainFileOf, type SkillFile } from '../../skill/skill.ts';
import type { Place } from '../../support/error.ts';
import { warning } from '../../support/finding.ts';
import type { Upstream } from '../contents/upstream.ts';
import type { Transaction } from '../transaction.ts';
import type { PatchName } from './format.ts';
import { type Conflict, fileOf, resolutionOf } from './merge/conflicts.ts';
import { type Merge, mergeFiles, type ThreeWays } from './merge/merge-files.ts';
import type { Labels } from './merge/merge-text.ts';
import { patchPlace } from './store.ts';

/** Working out one skill's patch, for the pin that the lock is to have. */
export interface PatchJob {
  transaction: Transaction;
  skill: LockedSkill;
  /** The skill's files at that pin. */
  upstream: Upstream;
  /** The conflicts whose resolutions have been taken up so far. */
  resolved: Conflict[];
}

export function patchNameOf({ transaction: { project }, skill }: PatchJob): PatchName {
  return { ...patchPlace(project, skill), id: skill.servedId };
}

export function warnOfDamage({ transaction, skill }: PatchJob, message: string, place: Place): void {
  const hint = `if you meant it, make the change again, and run \`skill-central patch ${skill.servedId} --force\``;
  transaction.project.context.reporter.warn(warning('DAMAGED', message, hint, place));
}

/** Ends a job at the first merge that needs a person. */
export class OpenConflicts extends Error {
  readonly conflicts: Conflict[];

  constructor(conflicts: Conflict[]) {
    super('a merge has conflicts');
    this.conflicts = conflicts;
  }
}

export async function mergeAndResolve(job: PatchJob, sides: ThreeWays, labels: Labels): Promise<SkillFile[]> {
  return withResolutions(job, await mergeFiles(job.transaction.project.context, sides, labels), labels);
}

/** The merged files, with what a person has made of each conflict since the last attempt. */
export function withResolutions(job: PatchJob, { files, conflicts }: Merge, labels: Labels): SkillFile[] {
  const { project } = job.transaction;
  const { source, id } = job.skill;
  const main = mainFileOf(files.map(({ path }) => path));
  const open: Conflict[] = [];
  const result = files.flatMap((file) => {
    if (!conflicts.includes(file)) return file;
    const conflict = { source, id, marked: file, labels };
    const resolution = resolutionOf(project, conflict);
    if (resolution === 'open' || (resolution === 'deleted' && file.path === main)) open.push(conflict);
    else job.resolved.push(conflict);
    if (typeof resolution === 'string') return [];
    if (file.path === main) parseSkill(resolution, shown(project, fileOf(project, conflict)), id);
    return { ...file, bytes: resolution };
  });
  if (open.length > 0) throw new OpenConflicts(open);
  return result;
}
