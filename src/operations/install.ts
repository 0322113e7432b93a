import { editedHint } from '../install/apply/edited-error.ts';
import { shortestNames } from '../install/apply/slots.ts';
import { forSources } from '../install/intent.ts';
import { type Change, removedIds, runPipeline, writtenSkills } from '../install/pipeline.ts';
import { inTransaction } from '../install/transaction.ts';
import { type LockedSkill, lockedSkillsOf, skillKey } from '../project/lock/lock.ts';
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
  const change = await inTransaction(project, options, (transaction) =>
    runPipeline(transaction, {
      lock: frozen ? { to: 'freeze' } : { to: 'follow', config: transaction.config },
      actionFor: forSources(force ? 'reset' : 'install'),
      accept,
    }),
  );
  const edited = change.plan.edited.map(({ servedId }) => servedId);
  if (edited.length > 0) {
    const message = `hand edits make ${listOf(edited)} differ from the lock`;
    const names = shortestNames(change.lock);
    const hint = editedHint(change.plan.edited.map((skill) => names.get(skillKey(skill)) as string));
    if (frozen) throw new SkillCentralError('EDITED', message, hint);
    project.context.reporter.warn(warning('EDITED', message, hint));
  }
  return toInstallResult(change);
}

export function toInstallResult(change: Change, named: Iterable<string> = []): InstallResult {
  const { lock, before, sources, lockText, authoredIds } = change;
  const skills = lockedSkillsOf(lock);
  const oldSlots = new Set(lockedSkillsOf(before).map(({ slot }) => slot));
  const oldLayers = new Map(lockedSkillsOf(before).map((skill) => [skillKey(skill), skill.locked.layer]));
  const writtenSlots = new Set(writtenSkills(change).map(({ slot }) => slot));
  const describe = (skill: LockedSkill): InstalledSkill => {
    const { servedId, source, locked } = skill;
    const oldLayer = oldLayers.get(skillKey(skill));
    return {
      id: servedId,
      layer: locked.layer,
      source,
      via: locked.via,
      movedFrom: oldLayer === locked.layer ? undefined : oldLayer,
      alsoAuthored: authoredIds.has(servedId) || undefined,
    };
  };
  const resolved = new Set([...named, ...sources.keys()]);
  return {
    sources: Object.entries(lock.sources).flatMap(([name, { request, tag, commit }]) =>
      resolved.has(name) ? { name, git: request.git, tag, commit } : [],
    ),
    installed: skills.filter(({ slot }) => writtenSlots.has(slot) || !oldSlots.has(slot)).map(describe),
    removed: removedIds(change),
    total: skills.length,
    lockChanged: lockText !== undefined,
  };
}

function isCi(env: Project['context']['env']): boolean {
  return !/^(|0|false)$/i.test(env.CI ?? '');
}
