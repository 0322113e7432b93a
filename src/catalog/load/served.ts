import { readConfig } from '../../project/config/config-file.ts';
import { requestedLayer, requestedTags } from '../../project/config/request.ts';
import { type LockedSource, lockedSkillsOf } from '../../project/lock/lock.ts';
import { lockDrift } from '../../project/lock/lock-drift.ts';
import { readLock } from '../../project/lock/read-lock.ts';
import type { Project } from '../../project/project.ts';
import { readReceipt, recordsPin } from '../../project/receipt/receipt.ts';
import { SKILL_MD } from '../../skill/skill.ts';
import { own } from '../../support/collections.ts';
import type { SourceState } from '../catalog.ts';
import { recallSummary, rememberSummary, type ServedSkill, unlessEmpty } from '../index/served-skill.ts';

export type Served = { state: SourceState; skills: ServedSkill[] }[];

/** What config, lock and receipt say. Summaries are taken over from `earlier` where the file is the same. */
export function readServed(owner: Project, earlier: Served = []): Served {
  const known = new Map(earlier.flatMap(({ skills }) => skills.map((skill) => [`${skill[1]}/${skill[0]}`, skill])));
  const [config, lock, receipt] = [readConfig(owner), readLock(owner), readReceipt(owner)];
  const drift = lockDrift(config, lock);
  const skillsOf = (name: string, source: LockedSource): ServedSkill[] =>
    lockedSkillsOf({ sources: { [name]: source } }).map((placement) => {
      const { servedId, id, slot, locked } = placement;
      const record = receipt.skills[slot];
      // A forged receipt may name a file outside the skill.
      const main = recordsPin(record, placement) && !/[/\\]/.test(record.main) ? record.main : '';
      const unusual = unlessEmpty({
        main: main === SKILL_MD ? undefined : main,
        path: locked.path === `skills/${servedId}` ? undefined : locked.path,
        upstreamId: id === servedId ? undefined : id,
        configured: requestedLayer(source.request, id) !== undefined || undefined,
        tags: requestedTags(source.request, id),
        inferredFrom: locked.inferredFrom,
        via: locked.via,
        patched: locked.patch !== undefined || undefined,
      });
      const stamp = record?.files.find(({ path }) => path === main)?.stamp ?? '';
      const skill: ServedSkill = [servedId, locked.layer, unusual, stamp];
      const old = known.get(slot);
      const summary = old && recallSummary(old, stamp);
      if (summary) rememberSummary(skill, stamp, summary);
      return skill;
    });
  const requests = {
    ...config.sources,
    ...Object.fromEntries(Object.entries(lock.sources).map(([name, { request }]) => [name, request])),
  };
  return Object.entries(requests).map(([name, request]) => {
    const locked = own(lock.sources, name);
    const skills = locked ? skillsOf(name, locked) : [];
    const pin = { git: request.git, follows: request.version ?? request.ref, tag: locked?.tag, commit: locked?.commit };
    return { skills, state: { name, global: owner.global, ...pin, skills: skills.length, drift: drift.has(name) } };
  });
}
