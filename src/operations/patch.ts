import path from 'node:path';
import { catchUp } from '../install/catch-up.ts';
import { skillKey } from '../install/intent.ts';
import { readPatchFile } from '../install/patches/store.ts';
import { runPipeline } from '../install/pipeline.ts';
import { inTransaction, type Transaction } from '../install/transaction.ts';
import type { LockedSkill } from '../project/lock/lock.ts';
import { type Project, patchFileOf } from '../project/project.ts';
import { inspectFolder, workIn } from '../project/receipt/inspect.ts';
import { installOf, slotFolder } from '../project/receipt/receipt.ts';
import { contentHash } from '../skill/integrity.ts';
import { toPosix } from '../support/disk/files.ts';
import { hasCode, SkillCentralError } from '../support/error.ts';
import { findSkill, notInstalled } from './find-installed.ts';

export interface PatchOptions {
  drop?: boolean | undefined;
  force?: boolean | undefined;
  accept?: readonly string[] | undefined;
}

export interface PatchResult {
  id: string;
  state: 'recorded' | 'dropped' | 'unchanged';
  file: string;
  /** The files of the skill that the patch changes. */
  paths: string[];
}

/** Records the hand edits of installed skills as patches, or gives patches up. */
export function patch(
  project: Project,
  ids: readonly string[],
  { drop, force, accept }: PatchOptions = {},
): Promise<PatchResult[]> {
  return inTransaction(project, {}, async (transaction) => {
    const placements = ids.map((typed) => {
      const placement = findSkill(transaction, typed);
      if (!placement) throw notInstalled(transaction, typed, 'an installed skill');
      if (drop && !force) refuseEdits(transaction, placement);
      return placement;
    });
    const keys = new Set(placements.map(skillKey));
    const isAsked = (key: string): boolean => keys.has(key);
    const forced = force ? isAsked : undefined;
    const onFile = new Map(placements.map((one) => [one, readPatchFile(project, one.source, one.id)]));

    // Dropping needs no network. Restoring upstream's files may, so it is a step of its own.
    const intent = drop
      ? { drop: keys, writes: () => false }
      : { record: keys, writes: isAsked, force: forced, accept };
    const { patches } = await runPipeline(transaction, { ...intent, only: new Set() }).catch((error: unknown) => {
      throw withWayOut(transaction, placements, error);
    });
    if (drop) await catchUp(transaction, { writes: isAsked, force: forced, resets: forced });

    return placements.map((placement): PatchResult => {
      const { source, id, servedId, locked } = placement;
      const { patch: bytes, paths = [] } = patches.get(skillKey(placement)) ?? {};
      const hashes = [bytes, onFile.get(placement)].map((one) => one && contentHash(one));
      const state = hashes.every((hash) => hash === locked.patch) ? 'unchanged' : bytes ? 'recorded' : 'dropped';
      return { id: servedId, state, paths, file: patchFileOf(project, source, id) };
    });
  });
}

/** With the commit gone, edits cannot be told from upstream's text, and `update` would only send their author back here. */
function withWayOut(transaction: Transaction, placements: readonly LockedSkill[], error: unknown): unknown {
  const { project } = transaction;
  const edited = placements.find((placement) => editedFolder(transaction, placement));
  if (!edited || !hasCode(error, 'COMMIT_GONE')) return error;
  const folder = toPosix(path.relative(project.context.cwd, editedFolder(transaction, edited) as string));
  const hint = `make the edited copy a skill of your own with \`skill-central add ./${folder}\`, then run \`skill-central update ${edited.source} --force\``;
  return new SkillCentralError('COMMIT_GONE', (error as Error).message, hint);
}

function editedFolder({ project, receipt }: Transaction, placement: LockedSkill): string | undefined {
  const { slot = '', record } = installOf(receipt, placement) ?? {};
  const found = record && inspectFolder(slotFolder(project, slot), record.files);
  return found && workIn(found, record.files).length > 0 ? slotFolder(project, slot) : undefined;
}

function refuseEdits(transaction: Transaction, placement: LockedSkill): void {
  if (!editedFolder(transaction, placement)) return;
  throw new SkillCentralError(
    'EDITED',
    `\`${placement.servedId}\` has edits that are in no patch`,
    'drop them too with `--force`',
  );
}
