/**
 * Stage, check, then swap. Each step leaves a state that the next run can finish from:
 *
 *  1. New skills are written whole in `.staging`, where nobody reads them.
 *  2. The receipt announces them, so that either version of a skill is known as ours.
 *  3. Patches, config and lock are replaced, each by a rename.
 *  4. Each old folder is renamed away and the new one into place: a skill is whole or absent.
 *  5. The receipt is settled.
 */
import fs from 'node:fs';
import path from 'node:path';
import { editsOf, inspectFolder, type WrittenFile } from '../project/inspect.ts';
import type { Lock } from '../project/lock.ts';
import { cachePath, type Project } from '../project/project.ts';
import { slotFolder, writeReceipt } from '../project/receipt.ts';
import { parentOf } from '../skill/file-tree.ts';
import { writeSkillFiles } from '../skill/write-files.ts';
import { unique } from '../support/collections.ts';
import { removeIfEmpty } from '../support/files.ts';
import { stampOf } from '../support/stamp.ts';
import { count } from '../support/wording.ts';
import { aliasesFor, linkAliases, unlinkAliases } from './aliases.ts';
import { editedError } from './edited-error.ts';
import { forgetReplacedPatches } from './patch-store.ts';
import type { Plan, Slot, Write } from './plan.ts';
import { clearStaging, replacedName, stagingFolder } from './staging.ts';
import type { Workspace } from './workspace.ts';

const SKILLS_PER_TURN = 100;

/** `commit` replaces the committed files. */
export async function applyPlan(
  workspace: Workspace,
  plan: Plan,
  lock: Lock,
  commit: () => Promise<void>,
): Promise<void> {
  const { project, receipt } = workspace;
  const { writes, removals } = plan;
  const layerFolders = unique([...removals, ...writes].map(({ name }) => parentOf(name))).map((layer) =>
    cachePath(project, layer),
  );
  const written = Object.fromEntries(writes.map(({ name, newRecord }) => [name, newRecord]));
  const skills = { ...receipt.skills, ...plan.kept, ...written };
  for (const { name } of removals) delete skills[name];
  const aliases = aliasesFor(lock, skills);
  try {
    await stage(project, writes);
    refuseLateEdits(project, [...removals, ...writes]);
    workspace.assertLocked();
    if (writes.length > 0)
      writeReceipt(project, { ...receipt, pending: written, aliases: { ...receipt.aliases, ...aliases } });
    await commit();

    unlinkAliases(project, receipt.aliases, aliases);
    swap(project, plan, layerFolders);
    linkAliases(project, aliases);
    workspace.receipt = { skills, native: receipt.native, aliases };
    if (writes.length > 0 || JSON.stringify(workspace.receipt) !== JSON.stringify(receipt))
      writeReceipt(project, workspace.receipt);
    forgetReplacedPatches(project);
  } finally {
    clearStaging(project);
  }
}

async function stage(project: Project, writes: readonly Write[]): Promise<void> {
  const { reporter, signal } = project.context;
  const staging = stagingFolder(project);
  try {
    for (const [position, write] of writes.entries()) {
      stageOne(project, write, path.join(staging, String(position)));
      if (position % SKILLS_PER_TURN < SKILLS_PER_TURN - 1) continue;
      reporter.progress('installing', `${position + 1} of ${count(writes.length, 'skill')}`);
      await new Promise(setImmediate);
      signal?.throwIfAborted();
    }
  } finally {
    reporter.progress('installing');
  }
}

function stageOne(project: Project, { content, newRecord, former }: Write, folder: string): void {
  const files: WrittenFile[] = [];
  writeSkillFiles(folder, content.files, (file, descriptor) => {
    files.push({
      path: file.path,
      fingerprint: content.manifest.get(file.path) as string,
      stamp: stampOf(fs.fstatSync(descriptor)),
    });
  });
  newRecord.files = files;
  if (!former?.found) return;
  for (const file of former.found.private) {
    fs.cpSync(path.join(slotFolder(project, former.name), file), path.join(folder, file), {
      recursive: true,
      verbatimSymlinks: true,
    });
  }
}

/** A fetch can take long enough for someone to save a file. */
function refuseLateEdits(project: Project, slots: readonly Slot[]): void {
  const obstacles = slots.flatMap((slot) => {
    const now = slot.found && inspectFolder(slotFolder(project, slot.name), slot.found.files);
    const paths = now && slot.found ? editsOf(now, slot.found.files) : [];
    return paths.length > 0 ? { slot, paths } : [];
  });
  if (obstacles.length > 0) throw editedError(project, obstacles);
}

function swap(project: Project, { writes, removals }: Plan, layerFolders: readonly string[]): void {
  if (layerFolders.length === 0) return;
  const staging = stagingFolder(project);
  for (const folder of [staging, ...layerFolders]) fs.mkdirSync(folder, { recursive: true });
  for (const [position, { name, found }] of writes.entries()) {
    if (found) fs.renameSync(slotFolder(project, name), path.join(staging, replacedName(name)));
    fs.renameSync(path.join(staging, String(position)), slotFolder(project, name));
  }
  for (const [position, { name, found }] of removals.entries()) {
    if (found) fs.renameSync(slotFolder(project, name), path.join(staging, `removed-${position}`));
  }
  if (removals.length > 0) layerFolders.forEach(removeIfEmpty);
}
