import type { Placement } from '../project/lock.ts';
import { placementsOf } from '../project/lock.ts';
import type { Content, Upstream } from './content.ts';
import { mayBeDamaged } from './damaged-files.ts';
import type { LockDraft } from './draft-lock.ts';
import { type Intent, skillKey } from './intent.ts';
import { type PatchOutcome, patchTasks } from './patches/task.ts';
import { needsContent, type Slot } from './plan.ts';
import type { Workspace } from './workspace.ts';

/** Both by `skillKey`. */
export interface Contents {
  contents: Map<string, Content>;
  patches: Map<string, PatchOutcome>;
}

/** The files of the skills that were read afresh or cannot be planned without them, with the team's patches applied. */
export async function readContents(
  workspace: Workspace,
  draft: LockDraft,
  slots: readonly Slot[],
  intent: Intent,
): Promise<Contents> {
  const planned = new Map(slots.flatMap((slot) => (slot.wanted ? [[slot.wanted.slot, slot]] : [])));
  const all = placementsOf(draft.lock);
  const placements = all.filter(({ source, slot }) => planned.has(slot) || draft.drafts.has(source));
  const tasks = patchTasks(workspace, draft, placements, intent);

  const drafted = ({ source, id }: Placement): Upstream | undefined =>
    draft.drafts.get(source)?.skills.get(id)?.upstream;
  const isNeeded = (placement: Placement): boolean => {
    const slot = planned.get(placement.slot) as Slot;
    return (
      tasks.get(skillKey(placement))?.isPressing || needsContent(slot, intent) || mayBeDamaged(workspace.project, slot)
    );
  };
  const lacking = workspace.dryRun || draft.clash ? [] : placements.filter((one) => !drafted(one) && isNeeded(one));
  const restored = lacking.length > 0 ? await (await import('./restore.ts')).restore(workspace, lacking) : undefined;

  const result: Contents = { contents: new Map(), patches: new Map() };
  for (const placement of placements) {
    const key = skillKey(placement);
    const [upstream, task] = [drafted(placement) ?? restored?.get(key), tasks.get(key)];
    if (!upstream) continue;
    const job = { workspace, placement, upstream, resolved: [] };
    const outcome = task && (await (await import('./patches/work-out.ts')).workOutPatch(job, task));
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
