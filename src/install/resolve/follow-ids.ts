import type { SourceRequest } from '../../project/config/request.ts';
import { fromLockPath, type LockedSource } from '../../project/lock/lock.ts';
import { type DiscoveredSkill, idByPath } from '../../skill/discovery/settle-ids.ts';
import { mainFileOf, type SkillFile } from '../../skill/skill.ts';
import { own } from '../../support/collections.ts';
import { decodeLines } from '../../support/text/decode.ts';
import type { Survey } from './survey.ts';

export interface Followed {
  survey: Survey;
  /** For a find that carries on a locked skill, by path: that skill's id in the old lock. */
  heirs: Map<string, string>;
}

const SIMILAR_ENOUGH = 0.6;

/**
 * Matches today's finds with the locked skills: by path, then by id, then by text. A locked skill keeps its id,
 * unless upstream both moved and renamed it and nothing of the team's refers to it.
 */
export async function followIds(
  survey: Survey,
  previous: LockedSource | undefined,
  request: SourceRequest,
  readOld: (ids: string[]) => Promise<ReadonlyMap<string, { files: SkillFile[] }>>,
): Promise<Followed> {
  const heirs = new Map<string, string>();
  if (!previous) return { survey, heirs };
  const paths = new Set(survey.all.map(({ path }) => path));
  const lost = new Set<string>();
  for (const [id, { path }] of Object.entries(previous.skills)) {
    if (paths.has(fromLockPath(path))) heirs.set(fromLockPath(path), id);
    else lost.add(id);
  }
  for (const { id, path } of survey.finds) if (!heirs.has(path) && lost.delete(id)) heirs.set(path, id);

  const keptIds = new Map(heirs);
  const strangers = survey.finds.filter(({ path }) => !heirs.has(path));
  for (const [id, { files }] of lost.size > 0 && strangers.length > 0 ? await readOld([...lost]) : []) {
    const heir = mostAlike(
      files,
      strangers.filter(({ path }) => !heirs.has(path)),
    );
    if (!heir) continue;
    heirs.set(heir.path, id);
    const isReferredTo = request.skills?.includes(id) || own(request.overrides, id) || previous.skills[id]?.patch;
    if (isReferredTo) keptIds.set(heir.path, id);
  }

  const taken = new Set(keptIds.values());
  const offered = new Set(survey.finds.map(({ path }) => path));
  const keptCopies = survey.all.filter(({ path }) => keptIds.has(path) && !offered.has(path));
  // Where the lock has a copy that discovery would not pick, that copy stands for its twin.
  const isReplaced = (find: DiscoveredSkill): boolean =>
    !keptIds.has(find.path) &&
    keptCopies.some(
      ({ skill }) =>
        skill.id === find.skill.id && (find.id === skill.id || skill.description === find.skill.description),
    );
  const finds = [...survey.finds.filter((find) => !isReplaced(find)), ...keptCopies].map((find) => ({
    ...find,
    id: keptIds.get(find.path) ?? (taken.has(find.id) ? idByPath(find) : find.id),
  }));
  return { survey: { ...survey, finds }, heirs };
}

function mostAlike(files: readonly SkillFile[], finds: readonly DiscoveredSkill[]): DiscoveredSkill | undefined {
  const main = mainFileOf(files.map(({ path }) => path));
  const oldText = decodeLines(files.find(({ path }) => path === main)?.bytes ?? Buffer.alloc(0));
  const oldLines = new Set(linesOf(oldText));
  const likeness = ({ skill }: DiscoveredSkill): number => {
    const lines = linesOf(skill.body);
    const shared = lines.filter((line) => oldLines.has(line)).length;
    const total = Math.max(lines.length, oldLines.size - 4, 1);
    return shared / total + (oldText.includes(skill.description) && shared > 0 ? 0.3 : 0);
  };
  const [best] = finds.map((find) => ({ find, score: likeness(find) })).sort((a, b) => b.score - a.score);
  return best && best.score >= SIMILAR_ENOUGH ? best.find : undefined;
}

function linesOf(text: string): string[] {
  return [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean);
}
