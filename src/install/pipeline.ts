/**
 * The one pipeline behind every command that changes what is installed. Each stage returns a value:
 *
 *     resolve/    the config's requests become pins, selections and a new lock
 *     contents/   upstream's files are read for the other skills that need them
 *     patches/    the team's patches are merged and applied
 *     (scan)      its findings are judged, in judge-findings.ts
 *     apply/      a plan compares all that with the disk; only then is a skill, the config or the lock written
 */

import { formatLock } from '../project/lock/format-lock.ts';
import {
  acceptedCodes,
  type EntryChange,
  type Lock,
  type LockedSkill,
  lockedSkillsOf,
  skillKey,
  withEntries,
} from '../project/lock/lock.ts';
import { lockDrift } from '../project/lock/lock-drift.ts';
import { shown, writablePath } from '../project/project.ts';
import { PLUGIN } from '../skill/scan/plugin-files.ts';
import { nameOf } from '../skill/trees/file-tree.ts';
import { writeAtomically } from '../support/disk/replace.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';
import type { Finding } from '../support/finding.ts';
import { enforceLimit } from '../support/limits.ts';
import { applyPlan } from './apply/apply.ts';
import { completeReceipt } from './apply/complete-receipt.ts';
import { editedError } from './apply/edited-error.ts';
import { type Plan, planSlots } from './apply/plan.ts';
import { inspectSlots, withContents } from './apply/slots.ts';
import { readContents } from './contents/contents.ts';
import { type Intent, mayChangeLock, touchesFolder } from './intent.ts';
import { judgeFindings } from './judge-findings.ts';
import { unlinkUnacceptedPlugins } from './native/unlink-plugins.ts';
import { type Conflict, conflictError, layOutConflicts } from './patches/merge/conflicts.ts';
import { retirePatches, storePatches } from './patches/save.ts';
import { type PatchOutcome, patchEntries } from './patches/task.ts';
import { settleClashes } from './resolve/clashes.ts';
import type { ResolvedLock } from './resolve/resolve-lock.ts';
import { isSaved, saveConfig } from './save-config.ts';
import type { Transaction } from './transaction.ts';

/** All that a command will do, worked out before anything is written. */
export interface Change extends ResolvedLock {
  /** The lock as it was. */
  before: Lock;
  /** The new lock's text, unless it means the same as the old. */
  lockText: string | undefined;
  /** By `skillKey`, the patches that were worked out or dropped. */
  patches: ReadonlyMap<string, PatchOutcome>;
  plan: Plan;
  /** The plan leaves out no skill. */
  coversAll: boolean;
  warnings: Finding[];
  conflicts: Conflict[];
  /** What stops the change. */
  obstacles: SkillCentralError[];
}

export async function runPipeline(transaction: Transaction, intent: Intent): Promise<Change> {
  const { project, dryRun } = transaction;
  const change = await planChange(transaction, intent);
  const [obstacle] = change.obstacles;
  if (!dryRun && obstacle?.code === 'PATCH_CONFLICT') layOutConflicts(project, change.conflicts);
  if (obstacle) throw obstacle;
  if (!dryRun) await applyChange(transaction, change);
  transaction.isInStep ||= change.coversAll;
  for (const warning of change.warnings) project.context.reporter.warn(warning);
  return change;
}

export async function planChange(transaction: Transaction, intent: Intent): Promise<Change> {
  const { project } = transaction;
  const resolved = await resolveIfNeeded(transaction, intent);
  enforceLimit('skills', lockedSkillsOf(resolved.lock).length, shown(project, project.lockFile));
  await completeReceipt(transaction);

  const { slots, coversAll } = inspectSlots(transaction, resolved.lock, (skill) =>
    touchesFolder(intent.actionFor(skill)),
  );
  const { contents, patches } = await readContents(transaction, resolved, slots, intent);
  const patched = withEntries(resolved.lock, patchEntries(patches.values()));
  const judgement = judgeFindings(
    lockedSkillsOf(patched).flatMap((skill) => {
      const findings = touchesFolder(intent.actionFor(skill)) && contents.get(skillKey(skill))?.findings;
      return findings ? { ...skill, findings, accepted: acceptedCodes(skill.locked) } : [];
    }),
    intent.accept,
  );
  const lock = withEntries(patched, judgement.acceptances.map(acceptanceEntry));
  const plan = planSlots(withContents(transaction, slots, { lock, contents, patches }), intent);
  const lockText = changedText(transaction, lock);

  const conflicts = [...patches.values()].flatMap((outcome) => outcome.conflicts ?? []);
  const dropping = [...patches.values()].filter((skill) => intent.actionFor(skill) === 'drop patch');
  const obstacles = [
    resolved.clash,
    judgement.error,
    // Until a conflict is resolved, the skill's new files are not known, and so neither is what they would replace.
    conflicts.length > 0 ? conflictError(transaction, conflicts, dropping) : undefined,
    plan.obstacles.length > 0 ? editedError(project, plan.obstacles) : undefined,
    lockText && !mayChangeLock(intent.lock) ? frozenError(['an acceptance is not in the lock']) : undefined,
  ].filter((obstacle) => obstacle !== undefined);
  // The scan's warnings are repeated only for content that is new on this disk.
  const fresh = new Set(plan.writes.flatMap(({ content }) => content.findings));
  const warnings = [...resolved.findings, ...judgement.warnings.filter((finding) => fresh.has(finding))];
  return {
    ...resolved,
    before: transaction.lock.ours,
    lock,
    lockText,
    patches,
    plan,
    coversAll,
    warnings,
    conflicts,
    obstacles,
  };
}

export function writtenSkills({ plan }: Change): LockedSkill[] {
  return plan.writes.map(({ wanted }) => wanted);
}

/** The served ids that are gone. */
export function removedIds({ plan, lock }: Change): string[] {
  const served = new Set(lockedSkillsOf(lock).map(({ servedId }) => servedId));
  return plan.removals.map(({ name }) => nameOf(name)).filter((id) => !served.has(id));
}

async function applyChange(transaction: Transaction, change: Change): Promise<void> {
  const { project } = transaction;
  const { before, config, lock, lockText, patches, plan } = change;
  const isIdle = plan.writes.length + plan.removals.length === 0 && !lockText && isSaved(transaction, config);
  if (isIdle && transaction.isReadOnly) return;
  const lockFile = writablePath(project, project.lockFile);
  await applyPlan(transaction, plan, lock, async () => {
    await saveConfig(transaction, config);
    unlinkUnacceptedPlugins(transaction, plan);
    storePatches(project, [...patches.values()]);
    if (lockText) writeAtomically(lockFile, lockText);
    transaction.lock = { ours: lock };
    retirePatches(project, before, lock, [...patches.values()]);
  });
}

/** The usual case, a lock in step with the config, loads none of the code that resolves sources. */
async function resolveIfNeeded(transaction: Transaction, { lock: wanted, accept }: Intent): Promise<ResolvedLock> {
  const { ours: lock, conflict } = transaction.lock;
  if (conflict && !mayChangeLock(wanted)) throw conflict.error;
  const intent = mayChangeLock(wanted) ? wanted : ({ to: 'follow', config: transaction.config } as const);
  const { config } = intent;
  const drift = [...lockDrift(config, lock).values()];
  if (wanted.to === 'freeze' && drift.length > 0) throw frozenError(drift);
  const hasNewPins = wanted.to === 'follow' && wanted.pins?.size;
  if (conflict || accept?.length || hasNewPins || (drift.length > 0 && wanted.to !== 'keep'))
    return (await import('./resolve/resolve-lock.ts')).resolveLock(transaction, intent, accept);
  const { error: clash } = settleClashes(lockedSkillsOf(lock), { layers: config.sourceLayers });
  return { config, lock, previous: lock, sources: new Map(), leftOut: [], authoredIds: new Set(), findings: [], clash };
}

function acceptanceEntry({ skill, accepted }: { skill: LockedSkill; accepted: string[] }): EntryChange {
  return { skill, fields: { accepted, acceptedWith: accepted.includes(PLUGIN) ? skill.locked.patch : undefined } };
}

/** A lock that means the same as the old is left as it is, whatever its line ends. */
function changedText({ lock: { ours, conflict } }: Transaction, lock: Lock): string | undefined {
  if (lock === ours && !conflict) return undefined;
  const text = formatLock(lock);
  return !conflict && text === formatLock(ours) ? undefined : text;
}

function frozenError(reasons: string[]): SkillCentralError {
  const hint = 'run `skill-central install --no-frozen`, and commit the lock';
  return new SkillCentralError('FROZEN', withDetails('the lock would have to change, but it is frozen', reasons), hint);
}
