import { hasCode, SkillCentralError, unlessFailsWith } from '../../support/error.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import type { FileTree } from './file-tree.ts';

const FORBIDDEN = ['EACCES', 'EPERM'];

/** A tree on disk in which what may not be read is reported, and does not stop the search for skills. */
export function guardedTree(tree: FileTree, report: (finding: Finding) => void): FileTree {
  const reported = (error: unknown, path: string): SkillCentralError => {
    if (!isForbidden(error)) throw error;
    const fault = unreadable(path);
    report(findingOf(fault));
    return fault;
  };
  return {
    ...tree,
    // This fails if the path's folder cannot be entered. Reading or listing it says so.
    kindOf: (path) => unlessFailsWith(FORBIDDEN, () => tree.kindOf(path)),
    list(folder) {
      try {
        return tree.list(folder);
      } catch (error) {
        reported(error, folder);
        return [];
      }
    },
    read: (path, admit) => tree.read(path, admit).catch((error: unknown) => Promise.reject(reported(error, path))),
  };
}

export function isForbidden(error: unknown): error is NodeJS.ErrnoException {
  return hasCode(error, ...FORBIDDEN);
}

export function unreadable(file: string): SkillCentralError {
  return new SkillCentralError('BAD_SKILL', 'cannot be read: permission denied', 'let your user read it', { file });
}
