import { type DiscoveredSkill, idByPath } from '../../skill/discovery/settle-ids.ts';
import { linkedSiblings } from '../../skill/links.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { byPath, joinPath, parentOf } from '../../skill/trees/file-tree.ts';
import { unique } from '../../support/collections.ts';

export interface SelectedSkill<Content = unknown> extends DiscoveredSkill {
  content: Content;
  /** The paths beside it in its source that its `../other/` links lead to. */
  links: string[];
  /** It was not picked, and is here only because others link to it. */
  isLinkedIn: boolean;
}

/**
 * Reads the picked skills, then those of `mayBring` that they link to, and so on until no skill is left to read.
 * The skills of one round are read together, so that git is asked once a round.
 */
export async function readSelection<Content extends { files: readonly SkillFile[] }>(
  picked: readonly DiscoveredSkill[],
  mayBring: readonly DiscoveredSkill[],
  read: (skill: DiscoveredSkill) => Content | Promise<Content>,
): Promise<SelectedSkill<Content>[]> {
  const unread = byPath(mayBring);
  const ids = new Set<string>();
  const selected: SelectedSkill<Content>[] = [];
  for (let worklist = picked; worklist.length > 0; ) {
    const isLinkedIn = selected.length > 0;
    const reading = worklist.map(async (next) => {
      // A path can pick a copy of a skill that is picked already, and the copy needs an id of its own.
      const skill = ids.has(next.id) ? { ...next, id: idByPath(next) } : next;
      ids.add(skill.id);
      unread.delete(skill.path);
      const content = await read(skill);
      return { ...skill, content, links: linkedPaths(skill, content.files), isLinkedIn };
    });
    const round = await Promise.all(reading);
    selected.push(...round);
    worklist = unique(round.flatMap(({ links }) => links)).flatMap((path) => unread.get(path) ?? []);
  }
  return selected;
}

function linkedPaths({ packaging, path }: DiscoveredSkill, files: readonly SkillFile[]): string[] {
  if (packaging !== 'folder' || path === '') return [];
  return linkedSiblings(files)
    .map((name) => joinPath(parentOf(path), name))
    .filter((linked) => linked !== path);
}
