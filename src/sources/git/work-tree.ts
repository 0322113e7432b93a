import fs from 'node:fs';
import path from 'node:path';
import { type FileTree, listedTree } from '../../skill/trees/file-tree.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { unique } from '../../support/collections.ts';
import type { Context } from '../../support/context.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { inCheckout, runGitForBytes } from './git.ts';

/** The folder, at or above this one, that is the root of a git checkout. */
export function checkoutAround(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, '.git'))) return folder;
  return path.dirname(folder) === folder ? undefined : checkoutAround(path.dirname(folder));
}

/** The files of a checkout that `git add --all` would commit. */
export async function workTree(context: Context, root: string): Promise<FileTree> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const { output, failure } = await runGitForBytes(context, [...inCheckout(root), ...args]);
  if (failure) {
    const message = withDetails(`git cannot list the files of ${root}`, failure.message.trim().split('\n'));
    throw new SkillCentralError('GIT_FAILED', message, 'make `git status` work there');
  }
  const disk = folderTree(root);
  const listing = unique(output.toString().split('\0').filter(Boolean)).flatMap((listed) => {
    const file = listed.replace(/\/$/, '');
    const kind = disk.kindOf(file);
    // Git lists a folder only if it is another repository.
    return kind ? { path: file, kind: kind === 'folder' ? ('submodule' as const) : kind } : [];
  });
  return listedTree(listing, async ({ path: file, kind }, admit) =>
    kind === 'symlink'
      ? { bytes: fs.readlinkSync(path.join(root, file), 'buffer'), executable: false }
      : disk.read(file, admit),
  );
}
