import { shown } from '../../project/project.ts';
import { inspectFolder, unwritten, type WrittenFile, workIn } from '../../project/receipt/inspect.ts';
import { type InstallRecord, installOf, slotFolder } from '../../project/receipt/receipt.ts';
import { fingerprint, manifestOf } from '../../skill/integrity.ts';
import { parseSkill } from '../../skill/read-skill.ts';
import { mainFileOf, type SkillFile } from '../../skill/skill.ts';
import { isPrivate } from '../../skill/stray-files.ts';
import { assertSafePaths } from '../../skill/trees/safe-path.ts';
import { hasZeroedBlock, isRemnantOf } from '../../support/disk/damage.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { isBinary } from '../../support/text/decode.ts';
import { listOf } from '../../support/text/wording.ts';
import { readFound } from '../contents/installed-copy.ts';
import { findPatch } from './find-patch.ts';
import { pairByPath } from './format.ts';
import { mergeAndResolve, type PatchJob, warnOfDamage } from './job.ts';
import { EDITS_LABELS } from './merge/conflicts.ts';
import { versionOf } from './versions.ts';

/** An installed skill as a person has left it. */
export interface HandEdits {
  /** The files as we installed them, if that can still be told. */
  base: SkillFile[] | undefined;
  files: SkillFile[];
  /** What was on disk. A file that differs from this was saved later, and is in no patch. */
  read: WrittenFile[];
}

/** Nothing if the skill is not installed. `force` takes even what looks like damage, and dot files. */
export async function readHandEdits(job: PatchJob, force: boolean): Promise<HandEdits | undefined> {
  const { project, receipt } = job.transaction;
  const { slot, record } = installOf(receipt, job.skill) ?? { slot: job.skill.slot, record: undefined };
  const folder = slotFolder(project, slot);
  const label = shown(project, folder);
  const found = inspectFolder(folder, record?.files ?? []);
  if (!found?.files.length) return undefined;
  const files = await readFound(folder, found);
  const paths = files.map(({ path }) => path);
  const odd = found.files.find(({ path }) => !paths.includes(path))?.path;
  if (odd) {
    const hint = 'put a real file in its place, or give yourself permission to read it';
    throw new SkillCentralError('UNSAFE_PATH', 'is not a plain file, so a patch cannot hold it', hint, {
      file: `${label}/${odd}`,
    });
  }
  assertSafePaths(paths, label);
  const base = record && (await installedFiles(job, record, files));
  const read = unwritten(manifestOf(files));
  if (force) return { base, files, read };

  // Upstream may ship an `.env`, but what a person fills into it is theirs.
  const dotFiles = workIn(found, record?.files ?? []).filter(isPrivate);
  if (dotFiles.length > 0) {
    const headline = 'these dot files were edited, and a patch would give them to the whole team:';
    const hint = 'move them elsewhere and run this again, which restores them; if none holds a secret, give `--force`';
    const details = dotFiles.map((path) => `${label}/${path}`);
    throw new SkillCentralError('EDITED', withDetails(headline, details, details.length), hint);
  }
  if (found.private.length > 0) project.context.reporter.note(`Left out as private: ${listOf(found.private)}`);
  const movedAway = base?.filter(({ path }) => isPrivate(path) && !paths.includes(path)) ?? [];
  return { base, files: [...withoutDamage(job, label, base ?? [], files), ...movedAway], read };
}

/** After a pull the edited copy is of an older pin or patch. So only the step from that to the edits is taken. */
export async function withHandEdits(
  job: PatchJob,
  { base, files }: HandEdits,
  locked: SkillFile[],
): Promise<SkillFile[]> {
  const merged = await mergeAndResolve(job, { base, ours: files, theirs: locked }, EDITS_LABELS);
  const { project, receipt } = job.transaction;
  const main = mainFileOf(locked.map(({ path }) => path));
  const file = `${shown(project, slotFolder(project, (installOf(receipt, job.skill) ?? job.skill).slot))}/${main}`;
  const bytes = merged.find(({ path }) => path === main)?.bytes;
  if (!bytes)
    throw new SkillCentralError('NOT_FOUND', 'is missing', 'put it back, or run `skill-central install --force`', {
      file,
    });
  // A patch that breaks the skill would break it for the whole team.
  parseSkill(bytes, file, job.skill.id);
  return merged;
}

/** Each file that the record lists, from whichever copy still has its fingerprint. */
async function installedFiles(
  job: PatchJob,
  record: InstallRecord,
  onDisk: SkillFile[],
): Promise<SkillFile[] | undefined> {
  const { transaction, skill, upstream } = job;
  const pick = (known: readonly SkillFile[]): SkillFile[] | undefined => {
    const byPrint = new Map(known.map((file) => [fingerprint(file), file]));
    const files = record.files.flatMap(({ path, fingerprint: print }) => {
      const file = byPrint.get(print);
      return file ? { ...file, path } : [];
    });
    return files.length === record.files.length ? files : undefined;
  };
  const atHand = [...onDisk, ...upstream.files];
  const found = pick(atHand);
  if (found) return found;
  const patch = record.patch === undefined ? undefined : await findPatch(transaction, skill, record.patch);
  const { commit, integrity, path = skill.locked.path, omit = skill.locked.omit } = record;
  return pick([...atHand, ...(await versionOf(job, { commit, path, omit, integrity }, patch)).files]);
}

/** A file that a power cut emptied, cut short or zeroed is nobody's edit, and is put back as it was. */
function withoutDamage(job: PatchJob, label: string, base: SkillFile[], files: SkillFile[]): SkillFile[] {
  const restored = new Map<string, SkillFile>();
  for (const { path, old, now } of pairByPath(base, files)) {
    if (!old || !now) continue;
    const place = { file: `${label}/${path}` };
    if (isRemnantOf(now.bytes, old.bytes)) {
      restored.set(path, old);
      warnOfDamage(job, 'was empty, cut short or zeroed, so it counts as unedited', place);
    } else if (hasZeroedBlock(now.bytes) && !isBinary(old.bytes)) {
      const hint = 'mend it in an editor, or drop your edits with `skill-central install --force`';
      throw new SkillCentralError('BAD_SKILL', 'has zero bytes in the midst of its text', hint, place);
    }
  }
  return files.map((file) => restored.get(file.path) ?? file);
}
