import type { LockedSkill } from '../../project/lock/lock.ts';
import { editsOf, type Inspection, inspectFolder, manifestFrom } from '../../project/receipt/inspect.ts';
import { appliedPatch, installOf, slotFolder } from '../../project/receipt/receipt.ts';
import { marksExecutable } from '../../skill/integrity.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { readSkillFiles } from '../../skill/skill-files.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import type { Transaction } from '../transaction.ts';
import { asUpstream, blockingScan, type Upstream } from './upstream.ts';

/**
 * Upstream's files with this integrity, from the installed skill with its patch undone. That needs no network, and
 * works when upstream no longer has the commit.
 */
export async function installedUpstream(
  { project, receipt }: Transaction,
  skill: LockedSkill,
  integrity: string,
): Promise<Upstream | undefined> {
  const { slot = '', record } = installOf(receipt, skill) ?? {};
  if (record?.integrity !== integrity) return undefined;
  const folder = slotFolder(project, slot);
  const found = inspectFolder(folder, record.files);
  if (!found || editsOf(found, record.files).length > 0) return undefined;

  const installed = await readFound(folder, found);
  const patch = appliedPatch(record);
  const name = { file: folder, id: skill.servedId };
  const files = patch ? (await import('../patches/format.ts')).tryPatch(installed, patch, name, 'undo') : installed;
  const upstream = files && asUpstream(files, blockingScan(skill.id));
  return upstream?.integrity === integrity ? upstream : undefined;
}

/** The plain files that an inspection found. */
export async function readFound(folder: string, found: Inspection): Promise<SkillFile[]> {
  const tree = folderTree(folder);
  const plain = found.files.filter(({ path }) => tree.kindOf(path) === 'file');
  const origins = new Map(plain.map(({ path }) => [path, path]));
  const files = await readSkillFiles({ tree, label: folder, findings: [], origins });
  // Windows has no executable bit, and the inspection knows what it should be.
  const prints = manifestFrom(plain);
  return files.map((file) => ({ ...file, executable: marksExecutable(prints.get(file.path)) }));
}
