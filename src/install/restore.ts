import type { Placement } from '../project/lock.ts';
import { groupBy, mapSideBySide } from '../support/collections.ts';
import { readLocked, type Upstream, verified } from './content.ts';
import { installedUpstream } from './installed-copy.ts';
import { SOURCES_AT_ONCE, skillKey } from './intent.ts';
import type { Workspace } from './workspace.ts';

/** Upstream's files of locked skills, by `skillKey`, checked against the lock. */
export async function restore(workspace: Workspace, placements: readonly Placement[]): Promise<Map<string, Upstream>> {
  const upstreams = new Map<string, Upstream>();
  const lacking: Placement[] = [];
  for (const placement of placements) {
    const installed = await installedUpstream(workspace, placement, placement.locked.integrity);
    if (installed) upstreams.set(skillKey(placement), installed);
    else lacking.push(placement);
  }
  await mapSideBySide([...groupBy(lacking, ({ source }) => source)], SOURCES_AT_ONCE, async ([source, wanted]) => {
    const { from } = wanted[0];
    const read = await readLocked(
      workspace,
      source,
      from,
      wanted.map(({ id, locked }) => [id, locked]),
    );
    for (const { id } of wanted) upstreams.set(skillKey({ source, id }), verified(read.get(id), source, id, from));
  });
  return upstreams;
}
