import { compareText, groupBy, sortedBy } from '../../support/collections.ts';
import { sha256 } from '../../support/hash.ts';
import { folderNameOf } from '../names.ts';
import { isId, type Skill, slug } from '../skill.ts';
import type { Candidate } from './walk.ts';

/** A skill in a repository. `id` is unique there, though `skill.id` may not be. */
export interface DiscoveredSkill extends Candidate {
  id: string;
  skill: Skill;
  /** How many entries its folder has. */
  entryCount: number;
  /** Listed, but installed only when asked for by name. */
  byNameOnly?: boolean;
  /** For a skill at the root: the other skills inside it. */
  omit?: string[];
}

/** Merges copies of one skill, and gives different skills that declare one id an id each. */
export function settleIds(
  all: readonly DiscoveredSkill[],
  rank: (path: string) => number | undefined,
): DiscoveredSkill[] {
  const groups = [...groupBy(all, ({ id }) => id).values()].map((twins) => distinctAmong(twins, rank));
  const taken = new Set(groups.flatMap((group) => (group.length === 1 ? group.map(({ id }) => id) : [])));
  const settled = groups.flatMap((group) =>
    group.length === 1
      ? group
      : group.map((find) => {
          const plugin = pluginOf(find.path);
          const byPlugin = `${plugin}-${find.id}`;
          const isUnique =
            isId(byPlugin) &&
            !taken.has(byPlugin) &&
            group.filter(({ path }) => pluginOf(path) === plugin).length === 1;
          const id = isUnique ? byPlugin : idByPath(find);
          taken.add(id);
          return { ...find, id };
        }),
  );
  return sortedBy(settled, ({ path }) => path);
}

export function idByPath({ skill, path }: DiscoveredSkill, stem = skill.id): string {
  return `${slug(stem)}-${sha256(path).slice(0, 6)}`;
}

/** Whether its folder is named after it. The root has no name of its own, and so contradicts none. */
export function bearsItsName({ skill, path }: DiscoveredSkill): boolean {
  return path === '' || slug(folderNameOf(path)) === skill.id;
}

/** Such as `.claude/skills/pdf`: where an agent looks for skills, and where tools put copies. */
export function isInAgentFolder(path: string): boolean {
  return /(^|\/)\.(?!skills\/)[^/]+\/([^/]+\/)?skills?\//.test(path);
}

function distinctAmong(
  twins: readonly DiscoveredSkill[],
  rank: (path: string) => number | undefined,
): DiscoveredSkill[] {
  if (twins.length === 1) return [...twins];
  const topRank = Math.max(...twins.map(({ path }) => rank(path) ?? Number.NEGATIVE_INFINITY));
  const offered = twins.filter(({ path }) => (rank(path) ?? topRank) === topRank);
  const kept = new Map<string, DiscoveredSkill>();
  for (const find of offered.toSorted(byPreference)) {
    const isCopy = kept.size > 0 && (isInAgentFolder(find.path) || find.packaging === 'archive');
    if (!isCopy && !kept.has(find.skill.description)) kept.set(find.skill.description, find);
  }
  return [...kept.values()];
}

function byPreference(a: DiscoveredSkill, b: DiscoveredSkill): number {
  const home = ({ path }: DiscoveredSkill): number => {
    if (!/(^|\/)\./.test(path)) return 0;
    if (!isInAgentFolder(path)) return 1;
    return path.includes('.agents/') ? 2 : path.includes('.claude/') ? 3 : 4;
  };
  const depth = ({ path }: DiscoveredSkill): number => (path === '' ? 0 : path.split('/').length);
  return (
    Number(a.packaging === 'archive') - Number(b.packaging === 'archive') ||
    home(a) - home(b) ||
    Number(bearsItsName(b)) - Number(bearsItsName(a)) ||
    depth(a) - depth(b) ||
    b.entryCount - a.entryCount ||
    b.skill.body.length - a.skill.body.length ||
    compareText(a.path, b.path)
  );
}

function pluginOf(path: string): string {
  return slug(/([^/]+)\/skills\/[^/]+$/.exec(path)?.[1] ?? '');
}
