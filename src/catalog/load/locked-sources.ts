import { readConfig } from '../../project/config/config-file.ts';
import { requestedLayer, requestedTags } from '../../project/config/request.ts';
import { type LockedSource, lockedSkillsOf } from '../../project/lock/lock.ts';
import { lockDrift } from '../../project/lock/lock-drift.ts';
import { readLock } from '../../project/lock/read-lock.ts';
import type { Project } from '../../project/project.ts';
import { readReceipt, recordsPin } from '../../project/receipt/receipt.ts';
import type { SkillSummary } from '../../skill/skill.ts';
import { compact, own } from '../../support/collections.ts';
import type { SourceState } from '../catalog.ts';
import type { Snapshot } from '../edits.ts';

/** What the lock says of an installed skill. */
export interface LockedFacts {
  upstreamId: string;
  /** Its place in its repository. */
  path: string;
  /** The config does not set its layer. */
  inferred: boolean;
  inferredFrom?: string[] | undefined;
  via?: string[] | undefined;
  patched: boolean;
}

/** What the index keeps of a locked skill: what config, lock and receipt say, then what was learnt from its files. */
export interface IndexedInstall extends LockedFacts {
  id: string;
  layer: string;
  /** The file that defines it. Absent unless the locked content is installed. */
  main?: string | undefined;
  /** The config's tags. */
  tags?: string[] | undefined;
  /** What was read from its main file, and that file's stamp at the time. */
  summary?: SkillSummary | undefined;
  stamp?: string | undefined;
  /** Its other paths, if they matched the receipt while the main file had that stamp. */
  unedited?: Snapshot | undefined;
}

export interface IndexedSource {
  state: SourceState;
  skills: IndexedInstall[];
}

/** Each source of a scope's config or lock, with its locked skills. The summaries in `earlier` are kept. */
export function readLockedSources(owner: Project, earlier: readonly IndexedSource[] = []): IndexedSource[] {
  const bySlot = new Map(earlier.flatMap(({ skills }) => skills.map((skill) => [`${skill.layer}/${skill.id}`, skill])));
  const [config, lock, receipt] = [readConfig(owner), readLock(owner), readReceipt(owner)];
  const drift = lockDrift(config, lock);
  const skillsOf = (name: string, source: LockedSource): IndexedInstall[] =>
    lockedSkillsOf({ sources: { [name]: source } }).map((skill) => {
      const { servedId, id, slot, locked } = skill;
      const record = receipt.skills[slot];
      return compact({
        id: servedId,
        upstreamId: id,
        layer: locked.layer,
        path: locked.path,
        // A forged receipt may name a file outside the skill.
        main: recordsPin(record, skill) && !/[/\\]/.test(record.main) ? record.main : undefined,
        inferred: requestedLayer(source.request, id) === undefined,
        inferredFrom: locked.inferredFrom,
        via: locked.via,
        tags: requestedTags(source.request, id),
        patched: locked.patch !== undefined,
        summary: bySlot.get(slot)?.summary,
        stamp: bySlot.get(slot)?.stamp,
      });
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
