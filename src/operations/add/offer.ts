import { assignLayers } from '../../install/resolve/assign-layers.ts';
import { mentionElsewhere } from '../../install/resolve/elsewhere.ts';
import { withLinks } from '../../install/resolve/gather.ts';
import { mentionNamesakes } from '../../install/resolve/namesakes.ts';
import { noSkills, noSuchSkill } from '../../install/resolve/not-offered.ts';
import { select } from '../../install/resolve/select.ts';
import { faultsOf, type Survey, surveySource } from '../../install/resolve/survey.ts';
import { readTransaction, type Transaction } from '../../install/transaction.ts';
import type { Config } from '../../project/config/config.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { toLockPath } from '../../project/lock/lock.ts';
import type { Project } from '../../project/project.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { SKILL_MD } from '../../skill/skill.ts';
import { resolvePin } from '../../sources/resolve-pin.ts';
import { own } from '../../support/collections.ts';
import { configWithLayers } from '../author/authoring.ts';
import { type AddOptions, type OfferedSkill, withOptions } from './add-options.ts';
import { readSource } from './read-source.ts';
import { surveyLocal } from './survey-local.ts';

/** What `add --list` shows: the skills that the sources have. Writes nothing in the project. */
export async function listOffers(
  project: Project,
  sources: readonly string[],
  options: AddOptions,
): Promise<OfferedSkill[]> {
  const transaction = readTransaction(project, { ...options, dryRun: true });
  const config = configWithLayers(transaction);
  const offered: OfferedSkill[] = [];
  for (const typed of sources) {
    const wanted = await readSource(transaction, typed, options.tagPrefix);
    const request = withOptions('local' in wanted ? { git: wanted.local } : wanted.request, options);
    const survey = 'local' in wanted ? (await surveyLocal(request)).survey : await surveyRemote(transaction, request);
    if (survey.finds.length === 0) throw noSkills(survey, request);
    const finds = listed(survey, request);
    const elsewhere = mentionElsewhere(survey, request);
    const findings = [...faultsOf(survey), ...mentionNamesakes(survey, finds, finds, request.git)];
    for (const finding of elsewhere ? [...findings, elsewhere] : findings) project.context.reporter.warn(finding);
    offered.push(...describeOffer(config, request, { ...survey, finds }));
  }
  return offered;
}

export async function surveyRemote(transaction: Transaction, request: SourceRequest): Promise<Survey> {
  const remote = (await transaction.remotes())(request.git);
  return surveySource(remote, request, await resolvePin(remote, request));
}

/** What the request selects. Without `skills`, that is also what is installed only by name. */
function listed(survey: Survey, request: SourceRequest): DiscoveredSkill[] {
  const { picked, unmatched, idleExclusions, isExcluded } = select(survey, request);
  const [typo] = [...unmatched, ...idleExclusions];
  if (typo !== undefined) throw noSuchSkill(survey, typo, request);
  return request.skills ? picked : survey.finds.filter((find) => !isExcluded(find));
}

export function describeOffer(config: Config, request: SourceRequest, survey: Survey): OfferedSkill[] {
  // Only the main files are in hand, so only their links count here.
  const members = withLinks(
    survey.finds.map((find) => ({
      find,
      files: [{ path: SKILL_MD, bytes: Buffer.from(find.skill.body), executable: false }],
    })),
  );
  const layers = assignLayers(members, { request, layers: config.sourceLayers, survey }, () => undefined);
  return survey.finds.map(({ id, skill, path, byNameOnly = false }) => ({
    id: own(request.overrides, id)?.as ?? id,
    description: skill.description,
    path: toLockPath(path),
    layer: layers.get(id)?.layer as string,
    byNameOnly,
  }));
}
