import { requestedLayer } from '../../project/config/request.ts';
import type { LayerConfig } from '../../project/layers/layers.ts';
import type { LockedSkill } from '../../project/lock/lock.ts';
import { groupBy, unique } from '../../support/collections.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { listOf } from '../../support/text/wording.ts';

/** A locked skill keeps its id. One that was asked for stops the command. An optional one is left out. */
const CLAIMS = ['locked', 'asked', 'optional'] as const;
export type Claim = (typeof CLAIMS)[number];

export interface ClashRules {
  layers: readonly LayerConfig[];
  authoredIds?: ReadonlySet<string>;
  /** By default, all are locked. */
  claimOf?: (skill: LockedSkill) => Claim;
}

export interface LeftOut {
  skill: LockedSkill;
  /** A source's name, or nothing for an authored skill. */
  takenBy: string | undefined;
}

/** Two sources may offer one id only in different layers, the higher one set in the config. */
export function settleClashes(
  skills: readonly LockedSkill[],
  rules: ClashRules,
): { leftOut: LeftOut[]; error?: SkillCentralError } {
  const priorityOf = ({ locked }: LockedSkill): number =>
    rules.layers.find(({ name }) => name === locked.layer)?.priority ?? 0;
  const isDeliberate = ({ from, id }: LockedSkill): boolean => requestedLayer(from.request, id) !== undefined;
  const overrides = (a: LockedSkill, b: LockedSkill): boolean => isDeliberate(a) && priorityOf(a) > priorityOf(b);
  const clash = (a: LockedSkill, b: LockedSkill): boolean =>
    a.source === b.source || !(overrides(a, b) || overrides(b, a));
  const { claimOf = (): Claim => 'locked' } = rules;
  const seniority = (skill: LockedSkill): number => CLAIMS.indexOf(claimOf(skill));

  const leftOut: LeftOut[] = [];
  const unsettled: [newcomer: LockedSkill, holder: LockedSkill][] = [];
  for (const [id, namesakes] of groupBy(skills, ({ servedId }) => servedId)) {
    const kept: LockedSkill[] = [];
    for (const skill of namesakes.sort((a, b) => seniority(a) - seniority(b))) {
      const holder = kept.find((other) => clash(skill, other));
      const isTaken = holder !== undefined || (rules.authoredIds?.has(id) === true && !isDeliberate(skill));
      if (isTaken && claimOf(skill) === 'optional') leftOut.push({ skill, takenBy: holder?.source });
      else if (holder) unsettled.push([skill, holder]);
      else kept.push(skill);
    }
  }
  return unsettled.length > 0 ? { leftOut, error: clashError(unsettled) } : { leftOut };
}

function clashError(clashes: [LockedSkill, LockedSkill][]): SkillCentralError {
  const where = ({ source, locked }: LockedSkill): string => `${source} (${locked.layer})`;
  const ids = unique(clashes.map(([{ servedId }]) => servedId));
  const details = clashes.map(([newcomer, holder]) => `${newcomer.servedId}: ${where(holder)} and ${where(newcomer)}`);
  const [{ id, from }] = clashes[0] as [LockedSkill, LockedSkill];
  const hint = `run \`add ${from.request.git}\` by itself, with \`--layer <a higher layer>\` to override, \`--rename ${id}=<new-id>\` to keep both, or \`--skip-existing\``;
  return new SkillCentralError('ID_CLASH', withDetails(`two sources offer ${listOf(ids, 3)}`, details), hint);
}
