/** The one pipeline behind every command that changes what is installed: request, pin, files, plan, apply. */
import { ownLayers } from '../project/layers.ts';
import { type Lock, type Placement, placementsOf } from '../project/lock.ts';
import { lockDrift } from '../project/lock-drift.ts';
import { shown, writablePath } from '../project/project.ts';
import { nameOf } from '../skill/file-tree.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';
import type { Finding } from '../support/finding.ts';
import { enforceLimit } from '../support/limits.ts';
import { writeAtomically } from '../support/replace.ts';
import { applyPlan } from './apply.ts';
import { settleClashes } from './clashes.ts';
import { conflictError, conflictsOf, layOutConflicts } from './conflicts.ts';
import type { LockDraft } from './draft-lock.ts';
import { editedError } from './edited-error.ts';
import type { Intent } from './intent.ts';
import { patchesOf, retirePatches, storePatches } from './patch-changes.ts';
import { type Plan, planSlots, type Slot } from './plan.ts';
import { recordAcceptances, screen } from './screen.ts';
import { fetchMissingContent, inspectSlots } from './slots.ts';
import { saveConfig, type Workspace } from './workspace.ts';

export interface Outcome extends LockDraft {
  /** The lock as it was. */
  before: Lock;
  lockChanged: boolean;
  written: Placement[];
  /** The served ids that are gone. */
  removed: string[];
  /** Skills that keep hand edits. */
  edited: Placement[];
  /** What would stop a real run, if `Intent.collectsObstacles` asked for that. */
  obstacles: SkillCentralError[];
}

export async function runPipeline(workspace: Workspace, intent: Intent): Promise<Outcome> {
  const { project, dryRun } = workspace;
  const before = workspace.lock.ours;
  const draft = await decideLock(workspace, intent);
  const placements = placementsOf(draft.lock);
  enforceLimit('skills', placements.length, shown(project, project.lockFile));

  const inspected = inspectSlots(workspace, draft, intent);
  const patches = patchesOf(project, inspected, draft, intent);
  const slots = dryRun || draft.clash ? inspected : await fetchMissingContent(workspace, inspected, patches, intent);
  const screening = screenSlots(slots, intent);
  const plan = planSlots(slots, intent);
  const lockText = draft.changedText?.(draft.lock);

  const conflicts = conflictsOf(draft);
  const obstacles = [
    draft.clash,
    screening.error,
    plan.obstacles.length > 0 ? editedError(project, plan.obstacles) : undefined,
    conflicts.length > 0
      ? conflictError(project, conflicts, { dryRun, isMerge: workspace.lock.conflict !== undefined })
      : undefined,
    lockText && intent.frozen ? frozenError(['an acceptance is not in the lock']) : undefined,
  ].filter((obstacle) => obstacle !== undefined);
  if (!dryRun && obstacles[0]?.code === 'PATCH_CONFLICT') layOutConflicts(project, conflicts);
  if (obstacles[0] && !(dryRun && intent.collectsObstacles)) throw obstacles[0];

  if (!dryRun) {
    const lockFile = writablePath(project, project.lockFile);
    await applyPlan(workspace, plan, draft.lock, async () => {
      storePatches(project, patches);
      await saveConfig(workspace, draft.config);
      if (lockText) writeAtomically(lockFile, lockText);
      workspace.lock = { ours: draft.lock };
      if (draft.lock !== before) retirePatches(project, before, draft.lock, patches);
    });
  }
  for (const finding of worthSaying(draft, plan, screening.warnings)) project.context.reporter.warn(finding);

  const served = new Set(placements.map(({ servedId }) => servedId));
  const written = plan.writes.map(({ wanted }) => wanted);
  const removed = plan.removals.map(({ name }) => nameOf(name)).filter((id) => !served.has(id));
  return { ...draft, before, lockChanged: lockText !== undefined, written, removed, edited: plan.edited, obstacles };
}

/** The usual case, a lock in step with the config, loads none of the code that resolves sources. */
async function decideLock(workspace: Workspace, intent: Intent): Promise<LockDraft> {
  const { ours: lock, conflict } = workspace.lock;
  const config = intent.config ?? workspace.config;
  const layers = ownLayers(workspace.project, config.layers);
  const drift = lockDrift(config.sources, layers, lock);
  if (intent.frozen && conflict) throw conflict.error;
  if (intent.frozen && drift.size > 0) throw frozenError([...drift.values()]);
  const mayChange = conflict || drift.size > 0 || intent.pins?.size || intent.patches?.size || intent.accept?.length;
  if (mayChange) return (await import('./draft-lock.ts')).draftLock(workspace, intent);
  const { error } = settleClashes(placementsOf(lock), { layers });
  return { config, lock, drafts: new Map(), leftOut: [], authoredIds: new Set(), clash: error };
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
function worthSaying({ drafts }: LockDraft, { writes }: Plan, warnings: readonly Finding[]): Finding[] {
  const fresh = new Set(writes.flatMap(({ content }) => content.findings));
  return [...[...drafts.values()].flatMap(({ findings }) => findings), ...warnings.filter((one) => fresh.has(one))];
}
