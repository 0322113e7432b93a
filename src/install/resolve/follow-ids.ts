import { fromLockPath, type LockEntry, type LockedSource } from '../../project/lock/lock.ts';
import { type DiscoveredSkill, idByPath } from '../../skill/discovery/settle-ids.ts';
import { mainFileOf, type SkillFile } from '../../skill/skill.ts';
import { own } from '../../support/collections.ts';
import { decodeLines } from '../../support/text/decode.ts';
import type { DiscoveredSource } from './discover-source.ts';

type ReadOld = (ids: string[]) => Promise<ReadonlyMap<string, { files: SkillFile[] }>>;

const SIMILAR_ENOUGH = 0.6;

/**
 * Matches the discovered skills with those of the old lock, and sets their `lockedId`. A matched skill keeps that id,
 * unless upstream both moved and renamed it, and neither the config nor a patch refers to it.
 */
export async function followIds(
  source: DiscoveredSource,
  previous: LockedSource | undefined,
  readOld: ReadOld,
): Promise<DiscoveredSource> {
  if (!previous) return source;
  const { byPathOrId, byText } = await matchLocked(source, previous, readOld);
  const isReferredTo = (id: string): boolean =>
    Boolean(source.request.skills?.includes(id) || own(source.request.overrides, id) || previous.skills[id]?.patch);
  const keptIds = new Map([...byPathOrId, ...[...byText].filter(([, id]) => isReferredTo(id))]);

  // The lock may hold a copy that discovery passes over. That copy then takes the place of the one that it prefers.
  const preferred = new Set(source.skills.map(({ path }) => path));
  const lockedCopies = source.all.filter(({ path }) => keptIds.has(path) && !preferred.has(path));
  const isReplaced = ({ id, path, skill }: DiscoveredSkill): boolean =>
    !keptIds.has(path) &&
    lockedCopies.some(
      (copy) => copy.skill.id === skill.id && (id === skill.id || copy.skill.description === skill.description),
    );
  const taken = new Set(keptIds.values());
  const withLockedId = (skill: DiscoveredSkill): DiscoveredSkill => ({
    ...skill,
    lockedId: byPathOrId.get(skill.path) ?? byText.get(skill.path),
  });
  const skills = [...source.skills.filter((skill) => !isReplaced(skill)), ...lockedCopies].map((skill) => ({
    ...withLockedId(skill),
    id: keptIds.get(skill.path) ?? (taken.has(skill.id) ? idByPath(skill) : skill.id),
  }));
  return { ...source, skills, all: source.all.map(withLockedId) };
}

export function oldEntryOf({ lockedId }: DiscoveredSkill, previous: LockedSource | undefined): LockEntry | undefined {
  return lockedId === undefined ? undefined : own(previous?.skills, lockedId);
}

/** Looks for each locked skill at its path, then by its id, then by its text. Both maps lead from a path to a locked id. */
async function matchLocked(
  { skills, all }: DiscoveredSource,
  previous: LockedSource,
  readOld: ReadOld,
): Promise<Record<'byPathOrId' | 'byText', Map<string, string>>> {
  const [byPathOrId, byText] = [new Map<string, string>(), new Map<string, string>()];
  const paths = new Set(all.map(({ path }) => path));
  const lost = new Set<string>();
  for (const [id, { path }] of Object.entries(previous.skills)) {
    if (paths.has(fromLockPath(path))) byPathOrId.set(fromLockPath(path), id);
    else lost.add(id);
  }
  for (const { id, path } of skills) if (!byPathOrId.has(path) && lost.delete(id)) byPathOrId.set(path, id);

  const unmatched = (): DiscoveredSkill[] => skills.filter(({ path }) => !byPathOrId.has(path) && !byText.has(path));
  for (const [id, { files }] of lost.size > 0 && unmatched().length > 0 ? await readOld([...lost]) : []) {
    const match = mostAlike(files, unmatched());
    if (match) byText.set(match.path, id);
  }
  return { byPathOrId, byText };
}

function mostAlike(files: readonly SkillFile[], skills: readonly DiscoveredSkill[]): DiscoveredSkill | undefined {
  const main = mainFileOf(files.map(({ path }) => path));
  const oldText = decodeLines(files.find(({ path }) => path === main)?.bytes ?? Buffer.alloc(0));
  const oldLines = new Set(linesOf(oldText));
  const likeness = ({ skill }: DiscoveredSkill): number => {
    const lines = linesOf(skill.body);
    const shared = lines.filter((line) => oldLines.has(line)).length;
    const total = Math.max(lines.length, oldLines.size - 4, 1);
    return shared / total + (oldText.includes(skill.description) && shared > 0 ? 0.3 : 0);
  };
  const [best] = skills.map((skill) => ({ skill, score: likeness(skill) })).sort((a, b) => b.score - a.score);
  return best && best.score >= SIMILAR_ENOUGH ? best.skill : undefined;
}

function linesOf(text: string): string[] {
  return [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean);
}
