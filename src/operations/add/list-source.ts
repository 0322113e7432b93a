import { assignLayers } from '../../install/resolve/assign-layers.ts';
import { type DiscoveredSource, discoverRemote, faultsOf } from '../../install/resolve/discover-source.ts';
import { matchRequest } from '../../install/resolve/match-request.ts';
import { mentionNamesakes } from '../../install/resolve/namesakes.ts';
import { noSkills, refuseUnmatched } from '../../install/resolve/not-found.ts';
import { mentionOtherRepositories } from '../../install/resolve/other-repositories.ts';
import { readSelection } from '../../install/resolve/read-selection.ts';
import { readTransaction } from '../../install/transaction.ts';
import type { Config } from '../../project/config/config.ts';
import { toLockPath } from '../../project/lock/lock.ts';
import type { Project } from '../../project/project.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { SKILL_MD } from '../../skill/skill.ts';
import { own } from '../../support/collections.ts';
import { configWithLayers } from '../author/authoring.ts';
import { type AddOptions, type OfferedSkill, withOptions } from './add-options.ts';
import { discoverLocal } from './discover-local.ts';
import { readSpecifier } from './read-specifier.ts';

/** What `add --list` shows: the skills that the sources have. Writes nothing in the project. */
export async function listSource(
  project: Project,
  specifiers: readonly string[],
  options: AddOptions,
): Promise<OfferedSkill[]> {
  const transaction = readTransaction(project, { ...options, dryRun: true });
  const config = configWithLayers(transaction);
  const listed: OfferedSkill[] = [];
  for (const typed of specifiers) {
    const wanted = await readSpecifier(transaction, typed, options.tagPrefix);
    const request = withOptions('local' in wanted ? { git: wanted.local } : wanted.request, options);
    const source =
      'local' in wanted
        ? await discoverLocal(request)
        : await discoverRemote((await transaction.remotes())(request.git), request);
    if (source.skills.length === 0) throw noSkills(source);
    const { picked, notExcluded, unmatched, unmatchedExclusions } = matchRequest(source);
    refuseUnmatched(source, [...unmatched, ...unmatchedExclusions]);
    // A full list also shows the skills that are installed only by name.
    const skills = request.skills ? picked : notExcluded;
    const findings = [...faultsOf(source), ...mentionNamesakes(source, skills), ...mentionOtherRepositories(source)];
    for (const finding of findings) project.context.reporter.warn(finding);
    listed.push(...(await describeSkills(config, source, skills)));
  }
  return listed;
}

/** A row for each skill, for the list and the picker. */
export async function describeSkills(
  config: Config,
  source: DiscoveredSource,
  skills: readonly DiscoveredSkill[],
): Promise<OfferedSkill[]> {
  // Discovery has read the main files, and a list is not worth fetching the rest, so only their links count here.
  const selected = await readSelection(skills, [], ({ skill }) => ({
    files: [{ path: SKILL_MD, bytes: Buffer.from(skill.body), executable: false }],
  }));
  const layers = assignLayers(source, selected, config.sourceLayers);
  return skills.map(({ id, skill, path, byNameOnly = false }) => ({
    id: own(source.request.overrides, id)?.as ?? id,
    description: skill.description,
    path: toLockPath(path),
    layer: layers.get(path)?.layer as string,
    byNameOnly,
  }));
}
