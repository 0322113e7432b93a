import { maySelectMore } from '../../project/config/edit-request.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { type LockedSource, toLockPath } from '../../project/lock/lock.ts';
import { bearsItsName, type DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { own } from '../../support/collections.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { mentionElsewhere } from './elsewhere.ts';
import type { Followed } from './follow-ids.ts';
import { mentionNamesakes } from './namesakes.ts';
import { noSkills, noSuchSkill } from './not-offered.ts';
import { type Selection, select } from './select.ts';
import { faultsOf, type Survey } from './survey.ts';

interface Choice {
  name: string;
  request: SourceRequest;
  previous: LockedSource | undefined;
  /** The pin was kept, so every locked skill must still have its locked bytes. */
  verify: boolean;
}

/** The config's selection, checked against what the source has today and what the lock had. */
export function chooseSkills(
  { survey, heirs }: Followed,
  { name, request, previous, verify }: Choice,
): { selection: Selection; findings: Finding[] } {
  const selection = select(survey, request);
  const findings = request.skills ? [...survey.findings] : faultsOf(survey);
  // A skill stays selected wherever upstream moves it, until the config narrows the selection.
  if (previous && !maySelectMore(previous.request, request)) {
    refuseBroken(survey, name, previous);
    const picked = new Set(selection.picked.map(({ path }) => path));
    const stays = (find: DiscoveredSkill): boolean =>
      heirs.has(find.path) && !own(previous.skills, heirs.get(find.path) ?? '')?.via;
    selection.picked.push(
      ...survey.finds.filter((find) => !picked.has(find.path) && stays(find) && !selection.isExcluded(find)),
    );
  }

  const { skills = [], exclude = [], overrides = {} } = previous?.request ?? {};
  const known = new Set([...skills, ...exclude, ...Object.keys(overrides)]);
  const unknownOverrides = Object.keys(request.overrides ?? {}).filter(
    (id) => !survey.finds.some((find) => find.id === id),
  );
  // A name that is new is a typo. One that was there before is of a skill that upstream has dropped.
  const [typo] = [...selection.unmatched, ...selection.idleExclusions, ...unknownOverrides].filter(
    (entry) => !known.has(entry),
  );
  if (typo !== undefined) throw noSuchSkill(survey, typo, request);
  for (const entry of [...selection.unmatched, ...unknownOverrides]) {
    findings.push(
      warning(
        'NOT_FOUND',
        noSuchSkill(survey, entry, request).message,
        `if it is gone for good, take it out of \`sources.${name}\``,
      ),
    );
  }
  if (selection.picked.length === 0) throw noSkills(survey, request);
  if (verify) {
    selection.picked = selection.picked.map((find) => ({
      ...find,
      lockedIntegrity: own(previous?.skills, heirs.get(find.path) ?? '')?.integrity,
    }));
  }
  // Said once, when a skill is new, unless the lock holds the doubtful copy.
  const doubtful = selection.picked.filter((find) => !heirs.has(find.path) || !bearsItsName(find));
  findings.push(...mentionNamesakes(survey, selection.picked, doubtful, request.git));
  const asksForAll = !request.skills && (!previous || maySelectMore(request, previous.request));
  const elsewhere = asksForAll && mentionElsewhere(survey, request, 12);
  return { selection, findings: elsewhere ? [...findings, elsewhere] : findings };
}

/** A skill that upstream broke is not one that it removed, so the working version stays. */
function refuseBroken({ broken }: Survey, name: string, previous: LockedSource): void {
  for (const { path, finding } of broken) {
    const [id] = Object.entries(previous.skills).find(([, locked]) => locked.path === toLockPath(path)) ?? [];
    if (id === undefined) continue;
    const message = withDetails(`\`${id}\` is broken upstream, so \`${name}\` keeps its pin`, [finding.message]);
    throw new SkillCentralError(
      'BAD_SKILL',
      message,
      `wait for a fix, or go on without it after \`skill-central remove ${name}/${id}\``,
    );
  }
}
