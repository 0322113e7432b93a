import { compareText, groupBy, sortedBy } from '../../support/collections.ts';
import { sha256 } from '../../support/hash.ts';
import { folderNameOf } from '../names.ts';
import { isId, type Skill, slug } from '../skill.ts';
import type { SkillLocation } from './walk.ts';

/** A skill in a repository. `id` is unique there, though `skill.id` may not be. */
export interface DiscoveredSkill extends SkillLocation {
  id: string;
  skill: Skill;
  /** How many entries its folder has. */
  entryCount: number;
  /** Listed, but installed only when asked for by name. */
  byNameOnly?: boolean;
  /** For a skill at the root: the other skills inside it. */
  omit?: string[] | undefined;
  /** Its id in the old lock, once it has been matched with that. */
  lockedId?: string | undefined;
}

/** Merges copies of one skill, and gives different skills that declare one id an id each. */
export function settleIds(
  all: readonly DiscoveredSkill[],
  rank: (path: string) => number | undefined,
): DiscoveredSkill[] {
  const groups = [...groupBy(all, ({ id }) => id).values()].map((namesakes) => distinctAmong(namesakes, rank));
  const taken = new Set(groups.flatMap((group) => (group.length === 1 ? group.map(({ id }) => id) : [])));
  const settled = groups.flatMap((group) =>
    group.length === 1
      ? group
      : group.map((one) => {
          const plugin = pluginOf(one.path);
          const byPlugin = `${plugin}-${one.id}`;
          const isUnique =
            isId(byPlugin) &&
            !taken.has(byPlugin) &&
            group.filter(({ path }) => pluginOf(path) === plugin).length === 1;
          const id = isUnique ? byPlugin : idByPath(one);
          taken.add(id);
          return { ...one, id };
        }),
  );
  return sortedBy(settled, ({ path }) => path);
}

export function idByPath({ skill, path }: DiscoveredSkill, stem = skill.id): string {
  return `${slug(stem)}-${sha256(path).slice(0, 6)}`;
}

/** The skills that are not at the path of one of `others`. */
export function without(skills: readonly DiscoveredSkill[], others: readonly DiscoveredSkill[]): DiscoveredSkill[] {
  const paths = new Set(others.map(({ path }) => path));
  return skills.filter(({ path }) => !paths.has(path));
}

/** A repository's root has no name of its own, so a skill there always passes. */
export function isFolderNamedAfter({ skill, path }: DiscoveredSkill): boolean {
  return path === '' || slug(folderNameOf(path)) === skill.id;
}

/** Such as `.claude/skills/pdf`: where an agent looks for skills, and where tools put copies. */
export function isInAgentFolder(path: string): boolean {
  return /(^|\/)\.(?!skills\/)[^/]+\/([^/]+\/)?skills?\//.test(path);
}

/** Of skills that declare one id, one for each description, from the highest of the repository's own layers. */
function distinctAmong(
  namesakes: readonly DiscoveredSkill[],
  rank: (path: string) => number | undefined,
): DiscoveredSkill[] {
  const topRank = Math.max(...namesakes.map(({ path }) => rank(path) ?? Number.NEGATIVE_INFINITY));
  const highest = namesakes.filter(({ path }) => (rank(path) ?? topRank) === topRank);
  const kept = new Map<string, DiscoveredSkill>();
  for (const one of highest.toSorted(byPreference)) {
    const isCopy = kept.size > 0 && (isInAgentFolder(one.path) || one.packaging === 'archive');
    if (!isCopy && !kept.has(one.skill.description)) kept.set(one.skill.description, one);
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
    Number(isFolderNamedAfter(b)) - Number(isFolderNamedAfter(a)) ||
    depth(a) - depth(b) ||
    b.entryCount - a.entryCount ||
    b.skill.body.length - a.skill.body.length ||
    compareText(a.path, b.path)
  );
}

function pluginOf(path: string): string {
  return slug(/([^/]+)\/skills\/[^/]+$/.exec(path)?.[1] ?? '');
}
