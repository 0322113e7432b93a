/** The errors for a request that a source cannot meet. */
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { didYouMean } from '../../support/text/wording.ts';
import { type DiscoveredSource, faultsOf } from './discover-source.ts';
import { brokenAt } from './match-request.ts';
import { mentionOtherRepositories } from './other-repositories.ts';

export function refuseUnmatched(source: DiscoveredSource, [entry]: readonly string[]): void {
  if (entry !== undefined) throw noSuchSkill(source, entry);
}

export function noSuchSkill(source: DiscoveredSource, entry: string): SkillCentralError {
  const broken = brokenAt(source, entry)?.finding;
  if (broken)
    return new SkillCentralError(broken.code === 'LIMIT' ? 'LIMIT' : 'BAD_SKILL', broken.message, broken.hint);
  const { git } = source.request;
  const listing = `with \`skill-central add ${git} --list\``;
  const ids = source.skills.map(({ id }) => id);
  const hint =
    mentionOtherRepositories(source).length > 0
      ? `${didYouMean(entry, ids, '')} see its skills, and the repositories that it points to, ${listing}`.trim()
      : didYouMean(entry, ids, `see what it has committed ${listing}`);
  return new SkillCentralError('NOT_FOUND', `${git} has no skill \`${entry}\``, hint);
}

export function noSkills(source: DiscoveredSource): SkillCentralError {
  const { git, path } = source.request;
  const where = path ? `\`${path}\` of ${git}` : git;
  if (source.skills.length > 0) {
    const hint = `see \`skill-central add ${git} --list\`, and name one with \`--skill\``;
    return new SkillCentralError('NO_SKILLS', `no skill of ${where} is selected`, hint);
  }
  const faults = [...mentionOtherRepositories(source), ...faultsOf(source)];
  const isMissing = path !== undefined && !source.tree.kindOf(path);
  const hint = isMissing
    ? 'that path does not exist there'
    : 'a skill is a committed folder with `SKILL.md`, a YAML or JSON file with `id` and `type`, or an archive';
  const code = faults.length > 0 && faults.every((fault) => fault.code === 'LIMIT') ? 'LIMIT' : 'NO_SKILLS';
  const details = faults.map(({ message }) => message);
  return new SkillCentralError(code, withDetails(`found no skills in ${where}`, details), faults[0]?.hint ?? hint);
}
