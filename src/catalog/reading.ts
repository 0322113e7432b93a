import type { Project } from '../project/project.ts';
import type { FileTree } from '../skill/file-tree.ts';
import type { SkillSummary } from '../skill/skill.ts';
import type { Candidate } from '../skill/walk.ts';
import { type Finding, findingOf } from '../support/finding.ts';
import type { SourceState } from './catalog.ts';
import type { Observer } from './observer.ts';
import type { StatIndex } from './stat-index.ts';

/** The state of one pass over the disk. */
export interface Reading {
  project: Project;
  index: StatIndex;
  observer: Observer;
  marksEdits: boolean;
  findings: Finding[];
  notInstalled: string[];
  sources: SourceState[];
}

/** A skill's summary, or why it is broken. */
export type Indexed = SkillSummary | Finding;

let parsers: typeof import('../skill/read-skill.ts') | undefined;

export async function indexSkill(
  tree: FileTree,
  candidate: Candidate,
  label: string,
  rootName: string,
): Promise<Indexed> {
  parsers ??= await import('../skill/read-skill.ts');
  try {
    const { skill } = await parsers.readSkill(tree, candidate, label, rootName);
    const { body: _body, frontMatter: _front, allowedTools: _tools, argumentsAreOffered: _offered, ...summary } = skill;
    // A copy, because a slice of a string keeps the whole file's text alive.
    return JSON.parse(JSON.stringify(summary)) as SkillSummary;
  } catch (error) {
    return findingOf(error);
  }
}
