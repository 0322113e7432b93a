import { type LockedSkill, skillKey } from '../../project/lock/lock.ts';
import { SOURCES_AT_ONCE } from '../../sources/remote.ts';
import { groupBy, mapSideBySide } from '../../support/collections.ts';
import type { Transaction } from '../transaction.ts';
import { installedUpstream } from './installed-copy.ts';
import { readLocked, type Upstream, verified } from './upstream.ts';

/** Upstream's files of locked skills, by `skillKey`, checked against the lock. */
export async function restore(
  transaction: Transaction,
  skills: readonly LockedSkill[],
): Promise<Map<string, Upstream>> {
  const upstreams = new Map<string, Upstream>();
  const lacking: LockedSkill[] = [];
  for (const skill of skills) {
    const installed = await installedUpstream(transaction, skill, skill.locked.integrity);
    if (installed) upstreams.set(skillKey(skill), installed);
    else lacking.push(skill);
  }
  await mapSideBySide([...groupBy(lacking, ({ source }) => source)], SOURCES_AT_ONCE, async ([source, wanted]) => {
    const read = await readLocked(transaction, wanted);
    for (const { id, from } of wanted)
      upstreams.set(skillKey({ source, id }), verified(read.get(id), source, id, from));
  });
  return upstreams;
}
