import path from 'node:path';
import { type Project, shown } from '../../project/project.ts';
import { slotFolder } from '../../project/receipt/receipt.ts';
import { nameOf } from '../../skill/trees/file-tree.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { listOf } from '../../support/text/wording.ts';
import { isPrivateIn, type Obstacle } from './plan.ts';

export function editedError(project: Project, obstacles: readonly Obstacle[]): SkillCentralError {
  const ids = obstacles.map(({ slot }) => nameOf(slot.name));
  const files = obstacles.flatMap(({ slot, paths }) =>
    paths.map((file) => {
      const place = shown(project, path.join(slotFolder(project, slot.name), file));
      if (!slot.wanted) return `${place} (its skill is being removed or moved)`;
      return isPrivateIn(slot, file) ? `${place} (private, and the new version needs its place)` : place;
    }),
  );
  const message = withDetails(`${listOf(ids)} ${ids.length > 1 ? 'have' : 'has'} edits that would be lost`, files);
  // No patch takes a private file, or the edits of a skill that the lock has lost.
  const inTheWay = obstacles.some(({ slot, paths }) => paths.some((file) => isPrivateIn(slot, file)));
  const patchable = obstacles.flatMap(({ slot, paths }) =>
    slot.patchName && paths.some((file) => !isPrivateIn(slot, file)) ? slot.patchName : [],
  );
  const hint =
    patchable.length > 0
      ? `${inTheWay ? 'move the private files elsewhere; for the others, ' : ''}${editedHint(patchable, '--force')}`
      : 'move those files elsewhere, or drop them with `--force`';
  return new SkillCentralError('EDITED', message, hint);
}

export function editedHint(ids: readonly string[], howToDrop = 'skill-central install --force'): string {
  return `keep them with \`skill-central patch ${ids.join(' ')}\`, or drop them with \`${howToDrop}\``;
}
