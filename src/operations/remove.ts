import { forSources } from '../install/intent.ts';
import { refuseLostConfig } from '../install/lost-config.ts';
import { runPipeline } from '../install/pipeline.ts';
import { inTransaction } from '../install/transaction.ts';
import { withEdits } from '../project/config/config.ts';
import { withoutSkills } from '../project/config/edit-request.ts';
import type { Project } from '../project/project.ts';
import { groupBy, own } from '../support/collections.ts';
import { warning } from '../support/finding.ts';
import { listOf } from '../support/text/wording.ts';
import { findTargets, notInstalled, type Target } from './find-installed.ts';
import { type InstallResult, toInstallResult } from './install.ts';

export interface RemoveOptions {
  /** Remove skills even if they have hand edits. */
  force?: boolean | undefined;
  dryRun?: boolean | undefined;
}

/** Takes sources, or single skills, out of config, lock and cache. */
export function remove(
  project: Project,
  names: readonly string[],
  options: RemoveOptions = {},
): Promise<InstallResult> {
  const purpose = JSON.stringify({ remove: names });
  return inTransaction(project, { ...options, purpose }, async (transaction) => {
    const sources = { ...transaction.config.sources };
    const leftOver = Object.entries(transaction.receipt.skills);
    const only = new Set<string>();
    const targets = names.flatMap((typed): Target[] => {
      const found = findTargets(transaction, typed);
      if (found.length > 0) return found;
      // An earlier `remove` may have got as far as the lock, or further.
      const [, record] =
        leftOver.find(([slot, { source, id }]) => source === typed || id === typed || slot.endsWith(`/${typed}`)) ?? [];
      if (!record && transaction.unfinished !== purpose)
        throw notInstalled(transaction, typed, 'a source or an installed skill');
      if (record) only.add(record.source);
      else project.context.reporter.note(`\`${typed}\` was removed by the last command, before it was killed`);
      return [];
    });
    for (const [source, group] of groupBy(targets, (target) => target.source)) {
      only.add(source);
      const request = own(sources, source);
      const skills = group.flatMap(({ skill }) => skill ?? []);
      if (!request && skills.length === group.length) await refuseLostConfig(transaction);
      const narrowed = request && skills.length === group.length ? withoutSkills(request, skills) : undefined;
      if (narrowed) sources[source] = narrowed;
      else delete sources[source];
      for (const { id, locked } of narrowed ? skills : []) {
        if (locked.via)
          project.context.reporter.warn(
            warning('BROKEN_LINK', `${listOf(locked.via)} still links to \`${id}\``, 'remove that too, or add it back'),
          );
      }
    }
    const outcome = await runPipeline(transaction, {
      lock: { to: 'remove', config: withEdits(transaction.config, { sources }), only },
      actionFor: forSources(options.force ? 'overwrite' : 'install', only),
    });
    return toInstallResult(outcome);
  });
}
