import { type DiscoveredSkill, idByPath } from '../../skill/discovery/settle-ids.ts';
import { linkedSiblings } from '../../skill/links.ts';
import { scanFiles } from '../../skill/scan/scan.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { joinPath, parentOf } from '../../skill/trees/file-tree.ts';
import { readUpstream, type Upstream } from '../fetch/upstream.ts';
import type { Survey } from './survey.ts';

/** A selected skill with its files. */
export interface Member {
  find: DiscoveredSkill;
  upstream: Upstream;
  /** The ids of the members that it links to. */
  links: string[];
  /** It is here only because others link to it. */
  isLinkedIn: boolean;
}

/** Reads the picked skills, and the siblings that they link to, and theirs in turn. */
export async function gather(
  survey: Survey,
  picked: readonly DiscoveredSkill[],
  isExcluded: (find: DiscoveredSkill) => boolean,
): Promise<Member[]> {
  const offered = new Map(survey.finds.map((find) => [find.path, find]));
  const chosen = new Map<string, DiscoveredSkill>();
  const ids = new Set<string>();
  const choose = (find: DiscoveredSkill): DiscoveredSkill => {
    // A path can pick a copy of a skill that is picked already.
    const distinct = ids.has(find.id) ? { ...find, id: idByPath(find) } : find;
    ids.add(distinct.id);
    chosen.set(find.path, distinct);
    return distinct;
  };
  const members: (Omit<Member, 'links'> & { siblings: string[] })[] = [];
  for (let round = picked.map(choose); round.length > 0; ) {
    const isLinkedIn = members.length > 0;
    const read = await Promise.all(
      round.map(async (find) => ({
        find,
        upstream: await readUpstream(survey.tree, find, find.omit, (files) => scanFiles(files, find.id)),
      })),
    );
    round = [];
    for (const { find, upstream } of read) {
      const siblings = siblingPaths(find, upstream.files);
      members.push({ find, upstream, siblings, isLinkedIn });
      for (const sibling of siblings.flatMap((path) => offered.get(path) ?? [])) {
        if (!chosen.has(sibling.path) && !isExcluded(sibling)) round.push(choose(sibling));
      }
    }
  }
  return linkedBy(members, ({ siblings }) => siblings);
}

/** Gives each skill the ids of those among them that it links to. */
export function withLinks<T extends { find: DiscoveredSkill; files: readonly SkillFile[] }>(
  skills: readonly T[],
): (T & { links: string[] })[] {
  return linkedBy(skills, ({ find, files }) => siblingPaths(find, files));
}

function linkedBy<T extends { find: DiscoveredSkill }>(
  skills: readonly T[],
  siblingsOf: (skill: T) => string[],
): (T & { links: string[] })[] {
  const idAt = new Map(skills.map(({ find }) => [find.path, find.id]));
  return skills.map((skill) => ({
    ...skill,
    links: siblingsOf(skill).flatMap((path) => (path === skill.find.path ? [] : (idAt.get(path) ?? []))),
  }));
}

/** Where in the repository the skill's `../other/` links lead. */
function siblingPaths({ packaging, path }: DiscoveredSkill, files: readonly SkillFile[]): string[] {
  return packaging === 'folder' && path !== ''
    ? linkedSiblings(files).map((name) => joinPath(parentOf(path), name))
    : [];
}

/** Members that are joined by links, in either direction. */
export function linkGroups<T extends { find: DiscoveredSkill; links: readonly string[] }>(
  members: readonly T[],
): T[][] {
  const groups = new Map(members.map((member) => [member.find.id, [member]]));
  for (const { find, links } of members) {
    for (const id of links) {
      const [ours, theirs] = [groups.get(find.id), groups.get(id)];
      if (!ours || !theirs || ours === theirs) continue;
      ours.push(...theirs);
      for (const member of theirs) groups.set(member.find.id, ours);
    }
  }
  return [...new Set(groups.values())];
}
