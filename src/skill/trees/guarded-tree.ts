import { hasCode, SkillCentralError } from '../../support/error.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import type { FileTree } from './file-tree.ts';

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
    kindOf(path) {
      try {
        return tree.kindOf(path);
      } catch (error) {
        if (!isForbidden(error)) throw error;
        // Its folder cannot be entered. Reading or listing it says so.
        return undefined;
      }
    },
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
  return hasCode(error, 'EACCES', 'EPERM');
}

export function unreadable(file: string): SkillCentralError {
  return new SkillCentralError('BAD_SKILL', 'cannot be read: permission denied', 'let your user read it', { file });
}
