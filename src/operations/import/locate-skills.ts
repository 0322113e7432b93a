import { noSuchSkill } from '../../install/resolve/not-offered.ts';
import { select } from '../../install/resolve/select.ts';
import { surveyTree } from '../../install/resolve/survey.ts';
import { pathEntry, type SourceRequest } from '../../project/config/request.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { slug, withoutSkillMd } from '../../skill/skill.ts';
import { toTreePath } from '../../skill/trees/file-tree.ts';
import type { CommitTree } from '../../sources/git/commit-tree.ts';
import { unique } from '../../support/collections.ts';
import type { ForeignSkill, Skipped } from './foreign-skill.ts';

export interface Located {
  /** The selection that gives what the other tool had. */
  skills: string[];
  exclude: string[];
  /** The folder of each skill that was recorded by name. */
  folders: Map<ForeignSkill, string>;
  skipped: Skipped[];
}

/** Finds another tool's skills in a commit. Tools differ in what they discover, so its paths count before ours. */
export async function locateSkills(
  tree: CommitTree,
  name: string,
  base: SourceRequest,
  foreign: readonly ForeignSkill[],
): Promise<Located> {
  const entryOf = (path: string): string => pathEntry(withoutSkillMd(toTreePath(path)));
  const paths = foreign.flatMap(({ path, recorded = [] }) =>
    [path, ...recorded.map((one) => one.path)].flatMap((one) => (one === undefined ? [] : entryOf(one))),
  );
  tree.expect(paths.map(toTreePath));
  const [usual, withPaths] = [
    await surveyTree(tree, name, base),
    await surveyTree(tree, name, { ...base, skills: paths }),
  ];
  const located: Located = { skills: [], exclude: [], folders: new Map(), skipped: [] };
  const findOne = (label: string, entries: string[]): DiscoveredSkill | undefined => {
    for (const entry of entries) {
      const { picked, named } = select(withPaths, { ...base, skills: [entry] });
      // A folder that has come to hold other skills is not the skill.
      if (named.size > 0) return picked[0];
    }
    located.skipped.push({ name: label, reason: noSuchSkill(withPaths, entries[0] ?? label, base).message });
    return undefined;
  };

  const named = new Set<string>();
  for (const skill of foreign.filter((one) => one.name !== '*')) {
    const find = findOne(skill.name, [...(skill.path === undefined ? [] : [entryOf(skill.path)]), skill.name]);
    if (!find) continue;
    // An id follows a skill that moves, so it is the better entry wherever it means the same.
    const id = usual.finds.find(({ path }) => path === find.path)?.id;
    located.skills.push(id === slug(skill.name) ? id : pathEntry(find.path));
    named.add(find.path);
    located.folders.set(skill, find.path);
  }
  for (const { path, exclude, recorded } of foreign.filter((one) => one.name === '*')) {
    const everything = { ...base, skills: [path === undefined ? '*' : entryOf(path)] };
    const all = select(usual, everything).picked;
    const had =
      recorded?.flatMap((one) => findOne(one.name, [entryOf(one.path), one.name]) ?? []) ??
      select(usual, { ...everything, exclude }).picked;
    const lacking = (finds: readonly DiscoveredSkill[], others: readonly DiscoveredSkill[]): string[] =>
      finds
        .filter((find) => !named.has(find.path) && !others.some((other) => other.path === find.path))
        .map((find) => pathEntry(find.path));
    located.skills.push(...everything.skills, ...lacking(had, all));
    located.exclude.push(...lacking(all, had));
  }
  return { ...located, skills: unique(located.skills) };
}
