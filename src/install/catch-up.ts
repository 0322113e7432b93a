import { hasCode } from '../support/error.ts';
import { findingOf } from '../support/finding.ts';
import { listOf } from '../support/text/wording.ts';
import { forSources } from './intent.ts';
import { runPipeline, writtenSkills } from './pipeline.ts';
import type { Transaction } from './transaction.ts';

/**
 * Makes the disk match the lock for skills that a command was not about. The command has done its own job by then,
 * so whatever is in the way is a warning. Returns the ids that it wrote.
 */
export async function catchUp(transaction: Transaction, actionFor = forSources('install')): Promise<string[]> {
  try {
    const change = await runPipeline(transaction, { lock: { to: 'keep' }, actionFor });
    return writtenSkills(change).map(({ servedId }) => servedId);
  } catch (error) {
    if (hasCode(error, 'INTERRUPTED')) throw error;
    const finding = findingOf(error, 'warning');
    const hint = `${finding.hint}; then run \`skill-central install\``;
    transaction.project.context.reporter.warn({ ...finding, hint });
    return [];
  }
}

export function noteRestored({ project }: Transaction, ids: readonly string[]): void {
  if (ids.length > 0) project.context.reporter.note(`Restored ${listOf(ids)}, which did not match the lock`);
}
