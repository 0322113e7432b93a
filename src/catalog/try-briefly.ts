import { hasCode } from '../support/error.ts';
import type { Catalog } from './catalog.ts';

const PAUSES_MS = [5, 15, 40, 100, 200];

/**
 * An install replaces a skill by two renames, and between them the skill is not there. So `attempt` is made again,
 * a few times, while `isTooEarly` says that it may have fallen into that gap. The last outcome is final.
 */
export async function tryBriefly<T>(
  attempt: () => Promise<T>,
  isTooEarly: (outcome: PromiseSettledResult<T>) => boolean,
): Promise<T> {
  for (const pause of PAUSES_MS) {
    const result = attempt();
    const [outcome] = await Promise.allSettled([result]);
    if (!isTooEarly(outcome)) return result;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return attempt();
}

/** A catalog that was loaded in that gap takes the skill for one that is not installed. */
export function mayBeMidInstall(catalog: Catalog | undefined, outcome: PromiseSettledResult<unknown>): boolean {
  return outcome.status === 'rejected' && hasCode(outcome.reason, 'NOT_FOUND') && Boolean(catalog?.notInstalled.length);
}
