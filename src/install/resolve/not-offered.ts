/** The errors for a request that a source cannot meet. */
import type { SourceRequest } from '../../project/config/request.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { didYouMean } from '../../support/text/wording.ts';
import { mentionElsewhere } from './elsewhere.ts';
import { brokenAt } from './select.ts';
import { faultsOf, type Survey } from './survey.ts';

export function noSuchSkill(survey: Survey, entry: string, request: SourceRequest): SkillCentralError {
  const broken = brokenAt(survey, entry)?.finding;
  if (broken)
    return new SkillCentralError(broken.code === 'LIMIT' ? 'LIMIT' : 'BAD_SKILL', broken.message, broken.hint);
  const listing = `with \`skill-central add ${request.git} --list\``;
  const ids = survey.finds.map(({ id }) => id);
  const hint = mentionElsewhere(survey, request)
    ? `${didYouMean(entry, ids, '')} see its skills, and the repositories that it points to, ${listing}`.trim()
    : didYouMean(entry, ids, `see what it has committed ${listing}`);
  return new SkillCentralError('NOT_FOUND', `${request.git} has no skill \`${entry}\``, hint);
}

export function noSkills(survey: Survey, request: SourceRequest): SkillCentralError {
  const { git, path } = request;
  const where = path ? `\`${path}\` of ${git}` : git;
  if (survey.finds.length > 0) {
    return new SkillCentralError(
      'NO_SKILLS',
      `no skill of ${where} is selected`,
      `see \`skill-central add ${git} --list\`, and name one with \`--skill\``,
    );
  }
  const elsewhere = mentionElsewhere(survey, request);
  const faults = [...(elsewhere ? [elsewhere] : []), ...faultsOf(survey)];
  const isMissing = path !== undefined && !survey.tree.kindOf(path);
  const hint = isMissing
    ? 'that path does not exist there'
    : 'a skill is a committed folder with `SKILL.md`, a YAML or JSON file with `id` and `type`, or an archive';
  const code = faults.length > 0 && faults.every((fault) => fault.code === 'LIMIT') ? 'LIMIT' : 'NO_SKILLS';
  return new SkillCentralError(
    code,
    withDetails(
      `found no skills in ${where}`,
      faults.map(({ message }) => message),
    ),
    faults[0]?.hint ?? hint,
  );
}
