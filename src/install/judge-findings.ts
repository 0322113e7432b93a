import { unique } from '../support/collections.ts';
import { SkillCentralError, withDetails } from '../support/error.ts';
import type { Finding } from '../support/finding.ts';
import { didYouMean, listOf } from '../support/text/wording.ts';

export interface Scanned {
  id: string;
  servedId: string;
  findings: readonly Finding[];
  /** The codes that were accepted earlier. */
  accepted?: readonly string[] | undefined;
}

export interface Judgement<T> {
  /** For each skill that is being accepted, all its accepted codes. */
  acceptances: { skill: T; accepted: string[] }[];
  warnings: Finding[];
  error?: SkillCentralError;
}

/** Judges the scan's findings. A person accepts all those of the skills that `accept` names. */
export function judgeFindings<T extends Scanned>(skills: readonly T[], accept: readonly string[] = []): Judgement<T> {
  const named = new Set(accept.flatMap((name) => skillsNamed(skills, name)));
  const acceptances = Array.from(named, (skill) => ({
    skill,
    accepted: unique([...(skill.accepted ?? []), ...skill.findings.map(({ code }) => code)]).sort(),
  }));
  const open = skills
    .filter((skill) => !named.has(skill))
    .flatMap(({ servedId: id, findings, accepted }) =>
      findings.filter(({ code }) => !accepted?.includes(code)).map((finding) => ({ id, finding })),
    );
  const warnings = open.map(({ finding }) => finding).filter(({ severity }) => severity !== 'error');
  const blocking = open.filter(({ finding }) => finding.severity === 'error');
  if (blocking.length === 0) return { acceptances, warnings };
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
  return { acceptances, warnings, error: new SkillCentralError('HIDDEN_UNICODE', message, hint) };
}

function skillsNamed<T extends Scanned>(skills: readonly T[], name: string): T[] {
  // Another source's skill may have had this id before it was renamed, and nobody has accepted that one.
  const served = skills.filter(({ servedId }) => name === servedId);
  const named = served.length > 0 ? served : skills.filter(({ id }) => name === id);
  if (named.length > 0) return named;
  const hint = didYouMean(
    name,
    skills.map(({ id }) => id),
    "give the skill's id",
  );
  throw new SkillCentralError('NOT_FOUND', `\`--accept ${name}\` names none of these skills`, hint);
}

/** The command that accepts the findings of an installed skill. */
export function acceptCommand(id: string, { global }: { global: boolean }): string {
  return `skill-central install --accept ${id}${global ? ' --global' : ''}`;
}
