import { discoverSource } from '../../install/resolve/discover-source.ts';
import { matchRequest } from '../../install/resolve/match-request.ts';
import { noSuchSkill } from '../../install/resolve/not-found.ts';
import { pathEntry, type SourceRequest } from '../../project/config/request.ts';
import { type DiscoveredSkill, without } from '../../skill/discovery/settle-ids.ts';
import { slug, withoutSkillMd } from '../../skill/skill.ts';
import { toTreePath } from '../../skill/trees/file-tree.ts';
import type { CommitTree } from '../../sources/git/commit-tree.ts';
import { unique } from '../../support/collections.ts';
import type { ForeignSkill, Skipped } from './foreign-skill.ts';

export interface MatchedSkills {
  /** The selection that gives what the other tool had. */
  skills: string[];
  exclude: string[];
  /** The folder of each skill that was recorded by name. */
  folders: Map<ForeignSkill, string>;
  /** The skills that the commit does not have. */
  missing: Skipped[];
}

/** Looks for another tool's skills in a commit. Tools differ in what they discover, so its paths count before our ids. */
export async function matchSkills(
  tree: CommitTree,
  name: string,
  base: SourceRequest,
  foreign: readonly ForeignSkill[],
): Promise<MatchedSkills> {
  const paths = foreign.flatMap((skill) => [skill, ...(skill.recorded ?? [])]).flatMap(({ path }) => entriesFor(path));
  tree.expect(paths.map(toTreePath));
  const usual = await discoverSource(tree, name, base);
  const withPaths = await discoverSource(tree, name, { ...base, skills: paths });
  const missing: Skipped[] = [];
  const lookUp = (wanted: Pick<ForeignSkill, 'name' | 'path'>): DiscoveredSkill[] => {
    const entries = [...entriesFor(wanted.path), wanted.name];
    for (const entry of entries) {
      const { picked, named } = matchRequest(withPaths, { skills: [entry] });
      // A folder that has come to hold other skills is not the skill.
      if (named.size > 0) return picked;
    }
    missing.push({ name: wanted.name, reason: noSuchSkill(withPaths, entries[0] as string).message });
    return [];
  };

  const named = foreign.flatMap((wanted) =>
    wanted.name === '*' ? [] : lookUp(wanted).map((one) => ({ ...one, wanted })),
  );
  // An id follows a skill that moves, so it is the better entry wherever it means the same.
  const skills = named.map(({ path, wanted }) => {
    const id = usual.skills.find((skill) => skill.path === path)?.id;
    return id === slug(wanted.name) ? id : pathEntry(path);
  });
  const excluded: string[] = [];
  const lacking = (some: DiscoveredSkill[], others: DiscoveredSkill[]): string[] =>
    without(some, [...named, ...others]).map(({ path }) => pathEntry(path));
  for (const { path, exclude, recorded } of foreign.filter((one) => one.name === '*')) {
    const everything = path === undefined ? ['*'] : entriesFor(path);
    const all = matchRequest(usual, { skills: everything }).picked;
    const had = recorded?.flatMap(lookUp) ?? matchRequest(usual, { skills: everything, exclude }).picked;
    skills.push(...everything, ...lacking(had, all));
    excluded.push(...lacking(all, had));
  }
  const folders = new Map(named.map(({ wanted, path }) => [wanted, path]));
  return { skills: unique(skills), exclude: excluded, folders, missing };
}

/** The entry of `skills` for a recorded path, if there is one. */
function entriesFor(path: string | undefined): string[] {
  return path === undefined ? [] : [pathEntry(withoutSkillMd(toTreePath(path)))];
}
