import type { Project } from '../project/project.ts';
import { findingOf } from '../support/finding.ts';

/** Runs a step that the command can do without. */
export async function warnOnFailure({ context }: Project, step: () => Promise<unknown>): Promise<void> {
  await step().catch((error: unknown) => context.reporter.warn(findingOf(error, 'warning')));
}
