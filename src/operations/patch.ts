import path from 'node:path';
import { catchUp } from '../install/catch-up.ts';
import type { Action, Intent } from '../install/intent.ts';
import { readPatchFile } from '../install/patches/store.ts';
import { runPipeline } from '../install/pipeline.ts';
import { inTransaction, type Transaction } from '../install/transaction.ts';
import { type LockedSkill, skillKey } from '../project/lock/lock.ts';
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
    const skills = ids.map((typed) => {
      const skill = findSkill(transaction, typed);
      if (!skill) throw notInstalled(transaction, typed, 'an installed skill');
      if (drop && !force && editedFolder(transaction, skill)) {
        const message = `\`${skill.servedId}\` has edits that are in no patch`;
        throw new SkillCentralError('EDITED', message, 'drop them too with `--force`');
      }
      return skill;
    });
    const keys = new Set(skills.map(skillKey));
    const forAsked =
      (action: Action): Intent['actionFor'] =>
      (skill) =>
        keys.has(skillKey(skill)) ? action : 'leave';
    const onFile = new Map(skills.map((one) => [one, readPatchFile(project, one.source, one.id)]));

    const { patches } = await runPipeline(transaction, {
      // No source is resolved, unless the lock has a merge conflict.
      lock: { to: 'follow', config: transaction.config, only: new Set() },
      actionFor: forAsked(drop ? 'drop patch' : force ? 'record all' : 'record'),
      accept: drop ? undefined : accept,
    }).catch((error: unknown) => {
      throw withWayOut(transaction, skills, error);
    });
    // Dropping needs no network. Restoring upstream's files may, so it is a step of its own.
    if (drop) await catchUp(transaction, forAsked(force ? 'reset' : 'install'));

    return skills.map((skill): PatchResult => {
      const { source, id, servedId, locked } = skill;
      const { patch: bytes, paths = [] } = patches.get(skillKey(skill)) ?? {};
      const hashes = [bytes, onFile.get(skill)].map((one) => one && contentHash(one));
      const state = hashes.every((hash) => hash === locked.patch) ? 'unchanged' : bytes ? 'recorded' : 'dropped';
      return { id: servedId, state, paths, file: patchFileOf(project, source, id) };
    });
  });
}

/** With the commit gone, edits cannot be told from upstream's text, and `update` would only send their author back here. */
function withWayOut(transaction: Transaction, skills: readonly LockedSkill[], error: unknown): unknown {
  const { project } = transaction;
  const edited = skills.find((skill) => editedFolder(transaction, skill));
  if (!edited || !hasCode(error, 'COMMIT_GONE')) return error;
  const folder = toPosix(path.relative(project.context.cwd, editedFolder(transaction, edited) as string));
  const hint = `make the edited copy a skill of your own with \`skill-central add ./${folder}\`, then run \`skill-central update ${edited.source} --force\``;
  return new SkillCentralError('COMMIT_GONE', (error as Error).message, hint);
}

function editedFolder({ project, receipt }: Transaction, skill: LockedSkill): string | undefined {
  const { slot = '', record } = installOf(receipt, skill) ?? {};
  const found = record && inspectFolder(slotFolder(project, slot), record.files);
  return found && workIn(found, record.files).length > 0 ? slotFolder(project, slot) : undefined;
}
