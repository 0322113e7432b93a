import { shown } from '../../project/project.ts';
import type { SkillLocation } from '../../skill/discovery/walk.ts';
import type { SkillSummary } from '../../skill/skill.ts';
import { type FileTree, isAtOrBelow } from '../../skill/trees/file-tree.ts';
import { lstatIfThere } from '../../support/disk/files.ts';
import { toError } from '../../support/error.ts';
import { type Finding, finding, findingOf } from '../../support/finding.ts';
import type { Catalog } from '../catalog.ts';

/** The state of one pass over the disk: the parts of the catalog that are known before its winners. */
export interface Reading extends Omit<Catalog, 'layers' | 'skills' | 'copies' | 'failure'> {
  marksEdits: boolean;
}

/** A skill's summary, or why it is broken. */
export type SummaryOrFinding = SkillSummary | Finding;

/** Whether the project may read a file or folder. If not, that is reported. */
export function admits(reading: Reading, file: string): boolean {
  try {
    const refusal = reading.reach.refusal(file);
    if (!refusal) return true;
    reading.observer.stat(file);
    if (!reading.untrusted.some(({ message }) => message === refusal.message))
      reading.untrusted.push(findingOf(refusal, 'warning'));
  } catch (error) {
    reportUnreadable(reading, file, error);
  }
  return false;
}

/** Cheaper than `admits` for a file in a folder that was admitted: only a symlink can lead out of that. */
export function isRefusedLink(reading: Reading, file: string): boolean {
  return lstatIfThere(file)?.isSymbolicLink() === true && !admits(reading, file);
}

/** Reports what the system would not let us read. The rest of the catalog goes on without it. */
export function reportUnreadable({ project, observer, findings }: Reading, file: string, error: unknown): void {
  const { code, message, hint } = toError(error);
  const place = { file: shown(project, file) };
  observer.noteUnreadable(file);
  // A folder that cannot be entered fails several reads in a row.
  const last = findings.at(-1);
  if (last?.code === code && last.file && isAtOrBelow(place.file, last.file)) findings.pop();
  findings.push(finding('error', code, message, hint, place));
}

/** It throws if the system refuses the file, since that says nothing of its content and must not be indexed. */
export async function summarize(
  tree: FileTree,
  candidate: SkillLocation,
  label: string,
  rootName: string,
): Promise<SummaryOrFinding> {
  // The parsers load only when the index has no answer.
  const { readSkill } = await import('../../skill/read-skill.ts');
  try {
    const { skill } = await readSkill(tree, candidate, label, rootName);
    const { body: _body, frontMatter: _front, allowedTools: _tools, argumentsAreOffered: _offered, ...summary } = skill;
    // Copied through JSON, so that it is just what the index would give back, and holds no part of the file's text.
    return JSON.parse(JSON.stringify(summary)) as SkillSummary;
  } catch (error) {
    if (toError(error).code === 'SYSTEM') throw error;
    return findingOf(error);
  }
}
