import { splitConflict } from '../../project/lock/conflict-markers.ts';
import type { SkillName } from '../../project/lock/lock.ts';
import { patchFileOf } from '../../project/project.ts';
import { appliedPatch } from '../../project/receipt/receipt.ts';
import { contentHash } from '../../skill/integrity.ts';
import { SkillCentralError } from '../../support/error.ts';
import { pastContents } from '../history.ts';
import type { Transaction } from '../transaction.ts';
import { patchPlace, readLockedPatch, readPatchFile } from './store.ts';

/** The patch that has this hash, wherever it still is: in its file, in the receipt, or in git. */
export async function findPatch(
  { project, receipt }: Transaction,
  { source, id }: SkillName,
  hash: string,
): Promise<Buffer | undefined> {
  const sides = splitConflict(readPatchFile(project, source, id)?.toString('latin1') ?? '', 'drop') ?? [];
  const isIt = (patch: Buffer | undefined): boolean => patch !== undefined && contentHash(patch) === hash;
  const atHand = [
    readLockedPatch(project, source, id, hash),
    appliedPatch(Object.values(receipt.skills).find(({ patch }) => patch === hash)),
    ...sides.map((side) => Buffer.from(side, 'latin1')),
  ].find(isIt);
  if (atHand) return atHand;
  for await (const patch of pastContents(project, patchFileOf(project, source, id))) if (isIt(patch)) return patch;
  return undefined;
}

export async function requirePatch(transaction: Transaction, skill: SkillName, hash: string): Promise<Buffer> {
  const patch = await findPatch(transaction, skill, hash);
  if (patch) return patch;
  const hint = `run this where the merge was made; or keep one side of each conflict in it, and run this again; or give the patch up with \`skill-central patch --drop ${skill.source}/${skill.id}\``;
  const message = "cannot be merged, since git lacks one branch's version of it";
  throw new SkillCentralError('STALE_PATCH', message, hint, patchPlace(transaction.project, skill));
}
