/**
 * Stage, check, then swap. Each step leaves a state that the next run can finish from:
 *
 *  1. New skills are written whole in a staging folder, where nobody reads them.
 *  2. The receipt announces them, so that either version of a skill is known as ours.
 *  3. Config, patches and lock are replaced, each by a rename.
 *  4. Each old folder is renamed away and the new one into place: a skill is whole or absent.
 *  5. The receipt is settled.
 */
import fs from 'node:fs';
import type { Lock } from '../../project/lock/lock.ts';
import { cachePath, type Project } from '../../project/project.ts';
import type { WrittenFile } from '../../project/receipt/inspect.ts';
import { type InstallRecord, type Receipt, writeReceipt } from '../../project/receipt/receipt.ts';
import { parentOf } from '../../skill/trees/file-tree.ts';
import { writeSkillFiles } from '../../skill/write-files.ts';
import { unique } from '../../support/collections.ts';
import { removeIfEmpty } from '../../support/disk/files.ts';
import { stampOf } from '../../support/disk/stamp.ts';
import { count } from '../../support/text/wording.ts';
import { forgetReplacedPatches } from '../patches/store.ts';
import type { Transaction } from '../transaction.ts';
import { aliasesFor, linkAliases, unlinkAliases } from './aliases.ts';
import type { Plan, Write } from './plan.ts';
import { discardStaging, newStagingFolder, recoverStaging, stagedPath } from './staging.ts';
import { refuseLateEdits, swap } from './swap.ts';

const SKILLS_PER_TURN = 100;

/** `saveProjectFiles` writes the config, the patches and the lock. It is called after staging, and before the swap. */
export async function applyPlan(
  transaction: Transaction,
  plan: Plan,
  lock: Lock,
  saveProjectFiles: () => Promise<void>,
): Promise<void> {
  const { project, receipt } = transaction;
  const { writes, removals } = plan;
  const layerFolders = unique([...removals, ...writes].map(({ name }) => parentOf(name))).map((layer) =>
    cachePath(project, layer),
  );
  const staging = layerFolders.length > 0 ? newStagingFolder(project) : undefined;
  try {
    const written = staging ? await stage(project, writes, staging) : {};
    const skills = { ...receipt.skills, ...plan.kept, ...written };
    for (const { name } of removals) delete skills[name];
    const aliases = aliasesFor(lock, skills);
    refuseLateEdits(project, plan);
    transaction.assertHeld();
    if (writes.length > 0)
      writeReceipt(project, { ...receipt, pending: written, aliases: { ...receipt.aliases, ...aliases } });
    await saveProjectFiles();

    unlinkAliases(project, receipt.aliases, aliases);
    for (const folder of layerFolders) fs.mkdirSync(folder, { recursive: true });
    if (staging) swap(project, plan, staging);
    if (removals.length > 0) layerFolders.forEach(removeIfEmpty);
    linkAliases(project, aliases);
    transaction.receipt = { skills, native: receipt.native, aliases };
  } catch (error) {
    recoverStaging(project);
    throw error;
  }
  if (staging) discardStaging(staging);
  if (writes.length > 0 || JSON.stringify(transaction.receipt) !== JSON.stringify(receipt))
    writeReceipt(project, transaction.receipt);
  forgetReplacedPatches(project);
}

/** Returns the new records, which now have stamps. */
async function stage(project: Project, writes: readonly Write[], staging: string): Promise<Receipt['skills']> {
  const records: Receipt['skills'] = {};
  const { reporter, signal } = project.context;
  fs.mkdirSync(staging);
  try {
    for (const [position, write] of writes.entries()) {
      records[write.name] = stageOne(write, stagedPath(staging, 'new', write.name));
      if (position % SKILLS_PER_TURN < SKILLS_PER_TURN - 1) continue;
      reporter.progress('installing', `${position + 1} of ${count(writes.length, 'skill')}`);
      await new Promise(setImmediate);
      signal?.throwIfAborted();
    }
    return records;
  } finally {
    reporter.progress('installing');
  }
}

function stageOne({ content, newRecord }: Write, folder: string): InstallRecord {
  const files: WrittenFile[] = [];
  writeSkillFiles(folder, content.files, (file, descriptor) => {
    files.push({
      path: file.path,
      fingerprint: content.manifest.get(file.path) as string,
      stamp: stampOf(fs.fstatSync(descriptor)),
    });
  });
  return { ...newRecord, files };
}
