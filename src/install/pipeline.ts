/** The one pipeline behind every command that changes what is installed: request, pin, files, plan, apply. */
import { ownLayers } from '../project/layers/layers.ts';
import { type Lock, type LockedSkill, lockedSkillsOf } from '../project/lock/lock.ts';
import { lockDrift } from '../project/lock/lock-drift.ts';
import { shown, writablePath } from '../project/project.ts';
import { nameOf } from '../skill/trees/file-tree.ts';
import { writeAtomically } from '../support/disk/replace.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';
import type { Finding } from '../support/finding.ts';
import { enforceLimit } from '../support/limits.ts';
import { applyPlan } from './apply/apply.ts';
import { completeReceipt } from './apply/complete-receipt.ts';
import { withDamageMarked } from './apply/damaged-files.ts';
import { editedError } from './apply/edited-error.ts';
import { type Plan, planSlots, type Slot } from './apply/plan.ts';
import { inspectSlots, withContent } from './apply/slots.ts';
import { readContents } from './fetch/contents.ts';
import { type Intent, type SkillName, skillKey } from './intent.ts';
import { unlinkUnacceptedPlugins } from './native/unlink-plugins.ts';
import { conflictError, layOutConflicts } from './patches/conflicts.ts';
import { retirePatches, storePatches } from './patches/save.ts';
import { type PatchOutcome, withPatches } from './patches/task.ts';
import { settleClashes } from './resolve/clashes.ts';
import type { ResolvedLock } from './resolve/resolve-lock.ts';
import { saveConfig } from './save-config.ts';
import { recordAcceptances, screen } from './screen.ts';
import type { Transaction } from './transaction.ts';

export interface Outcome extends ResolvedLock {
  /** The lock as it was. */
  before: Lock;
  lockChanged: boolean;
  /** By `skillKey`, the patches that were worked out or dropped. */
  patches: ReadonlyMap<string, PatchOutcome>;
  written: LockedSkill[];
  /** The served ids that are gone. */
  removed: string[];
  /** Skills that keep hand edits. */
  edited: LockedSkill[];
  /** What would stop a real run, if `Intent.collectsObstacles` asked for that. */
  obstacles: SkillCentralError[];
}

export async function runPipeline(transaction: Transaction, intent: Intent): Promise<Outcome> {
  const { project, dryRun } = transaction;
  const before = transaction.lock.ours;
  const draft = await decideLock(transaction, intent);
  enforceLimit('skills', lockedSkillsOf(draft.lock).length, shown(project, project.lockFile));
  await completeReceipt(transaction);

  const { only, writes } = intent;
  const isInScope = (skill: SkillName): boolean =>
    writes ? writes(skillKey(skill)) : !only || only.has(skill.source) || draft.drafts.has(skill.source);
  const inspected = inspectSlots(transaction, draft.lock, isInScope);
  const { contents, patches } = await readContents(transaction, draft, inspected, intent);
  const outcomes = [...patches.values()];
  const lock = withPatches(draft.lock, outcomes);
  const placements = new Map(lockedSkillsOf(lock).map((placement) => [placement.slot, placement]));
  const slots = inspected.map((slot) => {
    const wanted = placements.get(slot.name);
    const replaceable = patches.get(skillKey(slot.record ?? (wanted as LockedSkill)))?.read;
    const content = wanted && contents.get(skillKey(wanted));
    return withDamageMarked(project, withContent(transaction, { ...slot, wanted, replaceable }, content));
  });
  const screening = screenSlots(slots, intent);
  const plan = planSlots(slots, intent);
  const lockText = await changedText(transaction, lock);

  const conflicts = outcomes.flatMap((outcome) => outcome.conflicts ?? []);
  const obstacles = [
    draft.clash,
    screening.error,
    // Until a conflict is resolved, the skill's new files are not known, and so neither is what they would replace.
    conflicts.length > 0 ? conflictError(project, conflicts, dryRun) : undefined,
    plan.obstacles.length > 0 ? editedError(project, plan.obstacles) : undefined,
    lockText && intent.frozen ? frozenError(['an acceptance is not in the lock']) : undefined,
  ].filter((obstacle) => obstacle !== undefined);
  if (!dryRun && obstacles[0]?.code === 'PATCH_CONFLICT') layOutConflicts(project, conflicts);
  if (obstacles[0] && !(dryRun && intent.collectsObstacles)) throw obstacles[0];

  const changesNothing =
    plan.writes.length + plan.removals.length === 0 && !lockText && draft.config === transaction.config;
  if (!dryRun && !(changesNothing && transaction.isReadOnly)) {
    const lockFile = writablePath(project, project.lockFile);
    await applyPlan(transaction, plan, lock, async () => {
      await saveConfig(transaction, draft.config);
      unlinkUnacceptedPlugins(transaction, plan);
      storePatches(project, outcomes);
      if (lockText) writeAtomically(lockFile, lockText);
      transaction.lock = { ours: lock };
      retirePatches(project, before, lock, outcomes);
    });
  }
  transaction.isInStep ||= !only && !writes;
  for (const finding of worthSaying(draft, plan, screening.warnings)) project.context.reporter.warn(finding);

  const served = new Set([...placements.values()].map(({ servedId }) => servedId));
  const written = plan.writes.map(({ wanted }) => wanted);
  const removed = plan.removals.map(({ name }) => nameOf(name)).filter((id) => !served.has(id));
  const lockChanged = lockText !== undefined;
  return { ...draft, lock, before, lockChanged, patches, written, removed, edited: plan.edited, obstacles };
}

/** Nothing for a lock that means the same as the old, which is left as it is, whatever its line ends. */
async function changedText({ lock: { ours, conflict } }: Transaction, lock: Lock): Promise<string | undefined> {
  if (lock === ours) return undefined;
  const { formatLock } = await import('../project/lock/format-lock.ts');
  const text = formatLock(lock);
  return !conflict && text === formatLock(ours) ? undefined : text;
}

/** The usual case, a lock in step with the config, loads none of the code that resolves sources. */
async function decideLock(transaction: Transaction, intent: Intent): Promise<ResolvedLock> {
  const { ours: lock, conflict } = transaction.lock;
  const config = intent.config ?? transaction.config;
  const layers = ownLayers(transaction.project, config.layers);
  const drift = [...lockDrift(config.sources, layers, lock)].flatMap(([name, how]) =>
    intent.only?.has(name) === false ? [] : how,
  );
  if (intent.frozen && conflict) throw conflict.error;
  if (intent.frozen && drift.length > 0) throw frozenError(drift);
  const mayChange = conflict || drift.length > 0 || intent.pins?.size || intent.accept?.length;
  if (mayChange) return (await import('./resolve/resolve-lock.ts')).resolveLock(transaction, intent);
  const { error } = settleClashes(lockedSkillsOf(lock), { layers });
  return { config, lock, previous: lock, drafts: new Map(), leftOut: [], authoredIds: new Set(), clash: error };
}

function frozenError(reasons: string[]): SkillCentralError {
  const hint = 'run `skill-central install --no-frozen`, and commit the lock';
  return new SkillCentralError('FROZEN', withDetails('the lock would have to change, but it is frozen', reasons), hint);
}

function screenSlots(slots: readonly Slot[], { accept = [] }: Intent): ReturnType<typeof screen> {
  const scanned = slots.flatMap(({ wanted, content }) => {
    if (!wanted || !content) return [];
    return { id: wanted.id, servedId: wanted.servedId, findings: content.findings, locked: wanted.locked };
  });
  recordAcceptances(scanned, accept);
  return screen(scanned);
}

/** The scan's warnings are repeated only for content that is new on this disk. */
function worthSaying({ drafts }: ResolvedLock, { writes }: Plan, warnings: readonly Finding[]): Finding[] {
  const fresh = new Set(writes.flatMap(({ content }) => content.findings));
  return [...[...drafts.values()].flatMap(({ findings }) => findings), ...warnings.filter((one) => fresh.has(one))];
}
