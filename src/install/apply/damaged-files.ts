/** Installed files are not flushed, since they can be fetched again. What a power cut leaves of them is nobody's edit. */
import path from 'node:path';
import type { Project } from '../../project/project.ts';
import { manifestFrom, type WrittenFile, wasRead } from '../../project/receipt/inspect.ts';
import { slotFolder } from '../../project/receipt/receipt.ts';
import { isRemnantOf, mayBeRemnant } from '../../support/disk/damage.ts';
import { readIfThere } from '../../support/disk/files.ts';
import type { Slot } from './plan.ts';

/** Whether the skill's files are worth fetching, to see if a changed one is damaged. */
export function mayBeDamaged(project: Project, slot: Slot): boolean {
  return changedFiles(project, slot).some(({ bytes }) => mayBeRemnant(bytes));
}

/** The slot, with its damaged files marked as ones that may be replaced. */
export function withDamageMarked(project: Project, slot: Slot): Slot {
  const { content, record, replaceable } = slot;
  if (!content || !record || replaceable) return slot;
  const damaged = changedFiles(project, slot).filter(({ file, bytes }) =>
    content.files.some((whole) => whole.path === file.path && isRemnantOf(bytes, whole.bytes)),
  );
  return damaged.length > 0 ? { ...slot, replaceable: [...record.files, ...damaged.map(({ file }) => file)] } : slot;
}

/** The files that we wrote and that now hold something else. */
function changedFiles(project: Project, { name, record, found }: Slot): { file: WrittenFile; bytes: Buffer }[] {
  const written = manifestFrom(record?.files ?? []);
  return (found?.files ?? []).flatMap((file) => {
    const isChanged = written.has(file.path) && written.get(file.path) !== file.fingerprint && wasRead(file);
    const bytes = isChanged ? readIfThere(path.join(slotFolder(project, name), file.path)) : undefined;
    return bytes ? { file, bytes } : [];
  });
}
