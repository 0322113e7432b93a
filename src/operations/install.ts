import { editedHint } from '../install/apply/edited-error.ts';
import { shortestNames } from '../install/apply/slots.ts';
import { everySkill, skillKey } from '../install/intent.ts';
import { type Outcome, runPipeline } from '../install/pipeline.ts';
import { inTransaction } from '../install/transaction.ts';
import { type LockedSkill, lockedSkillsOf } from '../project/lock/lock.ts';
import type { Project } from '../project/project.ts';
import { SkillCentralError } from '../support/error.ts';
import { warning } from '../support/finding.ts';
import { listOf } from '../support/text/wording.ts';

export interface InstallOptions {
  /** Fail rather than change the lock, or leave a skill that differs from it. The default in CI. */
  frozen?: boolean | undefined;
  offline?: boolean | undefined;
  /** Undo hand edits. */
  force?: boolean | undefined;
  /** Skills whose scan findings are accepted. */
  accept?: readonly string[] | undefined;
}

export interface InstalledSkill {
  id: string;
  layer: string;
  source: string;
  /** The skills that brought it along by linking to it. */
  via?: string[] | undefined;
  /** The layer that it was in, if it has moved. */
  movedFrom?: string | undefined;
  /** The project authors this id too. */
  alsoAuthored?: boolean | undefined;
}

export interface InstallResult {
  /** The sources that were resolved. */
  sources: { name: string; git: string; tag?: string | undefined; commit: string }[];
  /** The skills that were written, or that are new in the lock. */
  installed: InstalledSkill[];
  removed: string[];
  /** How many skills the lock has. */
  total: number;
  lockChanged: boolean;
}

/** Makes the disk match the lock, and resolves only what the config changed. */
export async function install(project: Project, options: InstallOptions = {}): Promise<InstallResult> {
  const { force, accept, frozen = isCi(project.context.env) } = options;
  const forced = force ? everySkill : undefined;
  const outcome = await inTransaction(project, options, (transaction) =>
    runPipeline(transaction, { frozen, accept, force: forced, resets: forced }),
  );
  const edited = outcome.edited.map(({ servedId }) => servedId);
  if (edited.length > 0) {
    const message = `hand edits make ${listOf(edited)} differ from the lock`;
    const names = shortestNames(outcome.lock);
    const hint = editedHint(outcome.edited.map((placement) => names.get(skillKey(placement)) as string));
    if (frozen) throw new SkillCentralError('EDITED', message, hint);
    project.context.reporter.warn(warning('EDITED', message, hint));
  }
  return toInstallResult(outcome);
}

export function toInstallResult(
  { lock, before, drafts, written, removed, lockChanged, authoredIds }: Outcome,
  named: Iterable<string> = [],
): InstallResult {
  const placements = lockedSkillsOf(lock);
  const oldSlots = new Set(lockedSkillsOf(before).map(({ slot }) => slot));
  const oldLayers = new Map(lockedSkillsOf(before).map((placement) => [skillKey(placement), placement.locked.layer]));
  const writtenSlots = new Set(written.map(({ slot }) => slot));
  const describe = (placement: LockedSkill): InstalledSkill => {
    const { servedId, source, locked } = placement;
    const oldLayer = oldLayers.get(skillKey(placement));
    return {
      id: servedId,
      layer: locked.layer,
      source,
      via: locked.via,
      movedFrom: oldLayer === locked.layer ? undefined : oldLayer,
      alsoAuthored: authoredIds.has(servedId) || undefined,
    };
  };
  const resolved = new Set([...named, ...drafts.keys()]);
  return {
    sources: Object.entries(lock.sources).flatMap(([name, { request, tag, commit }]) =>
      resolved.has(name) ? { name, git: request.git, tag, commit } : [],
    ),
    installed: placements.filter(({ slot }) => writtenSlots.has(slot) || !oldSlots.has(slot)).map(describe),
    removed,
    total: placements.length,
    lockChanged,
  };
}

function isCi(env: Project['context']['env']): boolean {
  return !/^(|0|false)$/i.test(env.CI ?? '');
}
