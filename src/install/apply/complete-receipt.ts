import { lockedSkillsOf } from '../../project/lock/lock.ts';
import { slotFolder, writeReceipt } from '../../project/receipt/receipt.ts';
import { lstatIfThere } from '../../support/disk/files.ts';
import { readLockedPatch } from '../patches/store.ts';
import type { Transaction } from '../transaction.ts';

/** Gives the receipt what it lacks: a record for each installed skill, and the text of each applied patch. */
export async function completeReceipt(transaction: Transaction): Promise<void> {
  const { project, lock, receipt } = transaction;
  const unrecorded = lockedSkillsOf({ sources: { ...lock.conflict?.theirs.sources, ...lock.ours.sources } }).filter(
    ({ slot }) => !receipt.skills[slot] && lstatIfThere(slotFolder(project, slot))?.isDirectory(),
  );
  const records =
    unrecorded.length > 0 ? await (await import('./recover-records.ts')).recoverRecords(transaction, unrecorded) : {};
  for (const [slot, record] of Object.entries(receipt.skills)) {
    if (!record.patch || record.patchText) continue;
    const patch = readLockedPatch(project, record.source, record.id, record.patch);
    if (patch) records[slot] = { ...record, patchText: patch.toString('latin1') };
  }
  if (Object.keys(records).length === 0) return;
  transaction.receipt = { ...receipt, skills: { ...receipt.skills, ...records } };
  if (!transaction.dryRun && !transaction.isReadOnly) writeReceipt(project, transaction.receipt);
}
