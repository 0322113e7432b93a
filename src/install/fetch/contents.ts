import type { LockedSkill } from '../../project/lock/lock.ts';
import { lockedSkillsOf } from '../../project/lock/lock.ts';
import { mayBeDamaged } from '../apply/damaged-files.ts';
import { needsContent, type Slot } from '../apply/plan.ts';
import { type Intent, skillKey } from '../intent.ts';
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
  draft: ResolvedLock,
  slots: readonly Slot[],
  intent: Intent,
): Promise<Contents> {
  const planned = new Map(slots.flatMap((slot) => (slot.wanted ? [[slot.wanted.slot, slot]] : [])));
  const all = lockedSkillsOf(draft.lock);
  const placements = all.filter(({ source, slot }) => planned.has(slot) || draft.drafts.has(source));
  const tasks = patchTasks(transaction, draft, placements, intent);

  const drafted = ({ source, id }: LockedSkill): Upstream | undefined =>
    draft.drafts.get(source)?.skills.get(id)?.upstream;
  const isNeeded = (placement: LockedSkill): boolean => {
    const slot = planned.get(placement.slot) as Slot;
    return (
      tasks.get(skillKey(placement))?.isPressing ||
      needsContent(slot, intent) ||
      mayBeDamaged(transaction.project, slot)
    );
  };
  const lacking = transaction.dryRun || draft.clash ? [] : placements.filter((one) => !drafted(one) && isNeeded(one));
  const restored = lacking.length > 0 ? await (await import('./restore.ts')).restore(transaction, lacking) : undefined;

  const result: Contents = { contents: new Map(), patches: new Map() };
  for (const placement of placements) {
    const key = skillKey(placement);
    const [upstream, task] = [drafted(placement) ?? restored?.get(key), tasks.get(key)];
    if (!upstream) continue;
    const job = { transaction, placement, upstream, resolved: [] };
    const outcome = task && (await (await import('../patches/work-out.ts')).workOutPatch(job, task));
    if (outcome) result.patches.set(key, outcome);
    result.contents.set(
      key,
      outcome?.content ?? { ...upstream, findings: [...upstream.findings, ...upstream.scanned] },
    );
  }
  for (const { source, id } of all.filter((one) => intent.drop?.has(skillKey(one))))
    result.patches.set(skillKey({ source, id }), { source, id, patch: undefined });
  return result;
}
