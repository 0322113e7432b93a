import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runGitForBytes } from '../../../sources/git/git.ts';
import type { Context } from '../../../support/context.ts';
import { removeTree } from '../../../support/disk/files.ts';
import { SkillCentralError } from '../../../support/error.ts';
import { isBinary } from '../../../support/text/decode.ts';

/** What the conflict markers call the two sides. */
export type Labels = readonly [ours: string, theirs: string];

/** `git merge-file` exits with the number of conflicts, up to this one. */
const MOST_CONFLICTS = 127;

/** Git merges the lines, so the result is the one that people know from their other files. A side may be deleted. */
export async function mergeText(
  context: Context,
  [base, ours, theirs]: (Buffer | undefined)[],
  labels: Labels,
): Promise<{ bytes: Buffer; isClean: boolean }> {
  if (!ours || !theirs || [base, ours, theirs].some(isBinary))
    return { bytes: markedWhole(ours, theirs, labels), isClean: false };
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'skill-central-'));
  try {
    const files = Object.entries({ ours, base, theirs }).map(([name, bytes]) => {
      fs.writeFileSync(path.join(folder, name), bytes ?? '');
      return name;
    });
    const names = [labels[0], 'base', labels[1]].flatMap((label) => ['-L', label]);
    const args = ['-C', folder, '-c', 'merge.conflictStyle=merge', 'merge-file', '--stdout', ...names, ...files];
    const { status, output } = await runGitForBytes(context, args);
    if (status === null || status > MOST_CONFLICTS)
      throw new SkillCentralError('GIT_FAILED', '`git merge-file` failed', 'check that `git config --list` works');
    // With no base, git takes an empty side for an unchanged one.
    if (status === 0 && !base) return { bytes: markedWhole(ours, theirs, labels), isClean: false };
    return { bytes: output, isClean: status === 0 };
  } finally {
    removeTree(folder);
  }
}

function markedWhole(ours: Buffer | undefined, theirs: Buffer | undefined, labels: Labels): Buffer {
  const lines = (bytes: Buffer | undefined): string => (bytes?.toString('latin1') ?? '').replace(/([^\n])$/, '$1\n');
  return Buffer.from(`<<<<<<< ${labels[0]}\n${lines(ours)}=======\n${lines(theirs)}>>>>>>> ${labels[1]}\n`, 'latin1');
}
