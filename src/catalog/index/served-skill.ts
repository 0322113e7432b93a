/** What the index keeps of an installed skill. Loading ten thousand is most of a command, so the usual is left out. */
import type { SkillSummary } from '../../skill/skill.ts';
import { compact } from '../../support/collections.ts';
import type { Sighting } from './sighting.ts';

export interface Unusual {
  /** The file that defines it, if not `SKILL.md`. Empty unless the locked content is installed. */
  main?: string;
  /** Its place in its repository, if not `skills/<id>`. */
  path?: string;
  upstreamId?: string;
  configured?: true;
  tags?: string[];
  inferredFrom?: string[];
  via?: string[];
  patched?: true;
  summary?: Partial<SkillSummary>;
}

/** The stamp is the main file's. What follows it is there once the file was read with that stamp. */
export type ServedSkill = [
  id: string,
  layer: string,
  unusual: Unusual | null,
  stamp: string,
  description?: string,
  tokens?: number,
  seenUnedited?: Sighting,
];

export function recallSummary(skill: ServedSkill, stamp: string): SkillSummary | undefined {
  const description = skill[4];
  if (description === undefined || skill[3] !== stamp) return undefined;
  const summary = usualSummary(skill[0], description, skill[5] ?? 0);
  return skill[2]?.summary ? { ...summary, ...skill[2].summary } : summary;
}

export function rememberSummary(skill: ServedSkill, stamp: string, summary: SkillSummary): void {
  const [id, , unusual] = skill;
  const usual = new Map(Object.entries(usualSummary(id, summary.description, summary.tokens)));
  const differing = Object.entries(summary).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(usual.get(key)),
  );
  skill.splice(
    2,
    skill.length,
    unlessEmpty({ ...unusual, summary: Object.fromEntries(differing) }),
    stamp,
    summary.description,
    summary.tokens,
  );
}

export function unlessEmpty(fields: Unusual): Unusual | null {
  const unusual = compact(fields);
  return Object.keys(unusual).length > 0 ? unusual : null;
}

function usualSummary(id: string, description: string, tokens: number): SkillSummary {
  return { id, name: id, description, type: 'prompt', format: 'markdown', tags: [], version: '0.1.0', tokens };
}
