import { type LockedSkill, lockedSkillsOf, skillKey } from '../../project/lock/lock.ts';
import { mayBeDamaged } from '../apply/damaged-files.ts';
import { needsContent, type Slot } from '../apply/plan.ts';
import type { Intent } from '../intent.ts';
import { type PatchOutcome, patchTasks } from '../patches/task.ts';
import type { ResolvedLock } from '../resolve/resolve-lock.ts';
import type { Transaction } from '../transaction.ts';
import type { Content, Upstream } from './upstream.ts';

/** Both by `skillKey`. */
export interface Contents {
  contents: Map<string, Content>;
  patches: Map<string, PatchOutcome>;
}

/** The files of the skills that were read afresh or cannot be planned without them, with the team's patches applied. */
export async function readContents(
  transaction: Transaction,
  resolved: ResolvedLock,
  slots: readonly Slot[],
  intent: Intent,
): Promise<Contents> {
  const planned = new Map(slots.flatMap((slot) => (slot.wanted ? [[slot.wanted.slot, slot]] : [])));
  const all = lockedSkillsOf(resolved.lock);
  const skills = all.filter(({ source, slot }) => planned.has(slot) || resolved.sources.has(source));
  const tasks = patchTasks(transaction, resolved, skills, intent);

  const justRead = ({ source, id }: LockedSkill): Upstream | undefined =>
    resolved.sources.get(source)?.skills.get(id)?.upstream;
  const isNeeded = (skill: LockedSkill): boolean => {
    const slot = planned.get(skill.slot) as Slot;
    return (
      tasks.get(skillKey(skill))?.isPressing || needsContent(slot, intent) || mayBeDamaged(transaction.project, slot)
    );
  };
  const lacking = transaction.dryRun || resolved.clash ? [] : skills.filter((one) => !justRead(one) && isNeeded(one));
  const restored = lacking.length > 0 ? await (await import('./restore.ts')).restore(transaction, lacking) : undefined;

  const result: Contents = { contents: new Map(), patches: new Map() };
  for (const skill of skills) {
    const key = skillKey(skill);
    const [upstream, task] = [justRead(skill) ?? restored?.get(key), tasks.get(key)];
    if (!upstream) continue;
    const job = { transaction, skill, upstream, resolved: [] };
    const outcome = task && (await (await import('../patches/work-out.ts')).workOutPatch(job, task));
    if (outcome) result.patches.set(key, outcome);
    result.contents.set(
      key,
      outcome?.content ?? { ...upstream, findings: [...upstream.findings, ...upstream.scanned] },
    );
  }
  for (const { source, id } of all.filter((one) => intent.actionFor(one) === 'drop patch'))
    result.patches.set(skillKey({ source, id }), { source, id, patch: undefined });
  return result;
}
