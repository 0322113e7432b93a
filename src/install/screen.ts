import { unique } from '../support/collections.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';
import type { Finding } from '../support/finding.ts';
import { didYouMean, listOf } from '../support/text/wording.ts';

export interface Scanned {
  id: string;
  servedId: string;
  findings: readonly Finding[];
  /** Its lock entry. */
  locked: { accepted?: string[] | undefined };
}

/** Writes into the lock entries of the named skills that a person accepts what the scan found there. */
export function recordAcceptances(skills: readonly Scanned[], accept: readonly string[]): void {
  for (const name of accept) {
    // Another source's skill may have had this id before it was renamed, and nobody has accepted that one.
    const served = skills.filter(({ servedId }) => name === servedId);
    const named = served.length > 0 ? served : skills.filter(({ id }) => name === id);
    if (named.length === 0) {
      const hint = didYouMean(
        name,
        skills.map(({ id }) => id),
        "give the skill's id",
      );
      throw new SkillCentralError('NOT_FOUND', `\`--accept ${name}\` names none of these skills`, hint);
    }
    for (const { locked, findings } of named)
      locked.accepted = unique([...(locked.accepted ?? []), ...findings.map(({ code }) => code)]).sort();
  }
}

/** Judges the findings that nobody has accepted. */
export function screen(skills: readonly Scanned[]): { warnings: Finding[]; error?: SkillCentralError } {
  const open = skills.flatMap(({ servedId: id, findings, locked }) =>
    findings.filter(({ code }) => !locked.accepted?.includes(code)).map((finding) => ({ id, finding })),
  );
  const warnings = open.map(({ finding }) => finding).filter(({ severity }) => severity !== 'error');
  const blocking = open.filter(({ finding }) => finding.severity === 'error');
  if (blocking.length === 0) return { warnings };
  const ids = unique(blocking.map(({ id }) => id));
  // An acceptance covers all of a skill's findings, so the person must see them all.
  const others = open.filter(({ id, finding }) => ids.includes(id) && finding.severity === 'warning');
  const message = withDetails(
    withDetails(
      `hidden Unicode in ${listOf(ids)}, so nothing was written`,
      blocking.map(({ finding }) => finding.message),
    ),
    others.length > 0 ? ['these would be accepted with it:', ...others.map(({ finding }) => finding.message)] : [],
  );
  const them = ids.length === 1 ? 'it' : 'them';
  const hint = `leave ${them} out, or, if you have read ${them} and trust ${them}, give \`--accept ${ids.join()}\``;
  return { warnings, error: new SkillCentralError('HIDDEN_UNICODE', message, hint) };
}

/** The command that accepts the findings of an installed skill. */
export function acceptCommand(id: string, { global }: { global: boolean }): string {
  return `skill-central install --accept ${id}${global ? ' --global' : ''}`;
}
