import { forSources } from '../../install/intent.ts';
import { runPipeline } from '../../install/pipeline.ts';
import { discoverRemote } from '../../install/resolve/discover-source.ts';
import { inTransaction, type Transaction } from '../../install/transaction.ts';
import { type Config, withEdits } from '../../project/config/config.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { layerNamed } from '../../project/layers/layers.ts';
import type { Project } from '../../project/project.ts';
import { isId } from '../../skill/skill.ts';
import { pathFault } from '../../skill/trees/safe-path.ts';
import { mapSideBySide } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import { warning } from '../../support/finding.ts';
import { configWithLayers, makeLayerFolders, writeAuthored } from '../author/authoring.ts';
import { type InstallResult, toInstallResult } from '../install.ts';
import { type AddOptions, withOptions } from './add-options.ts';
import { planCopies } from './copy-local.ts';
import { describeSkills } from './list-source.ts';
import { proposeSource, sourcesFrom } from './propose-source.ts';
import { readSpecifier, type WantedSource } from './read-specifier.ts';
import { renameByName } from './rename-by-name.ts';

export interface AddResult extends InstallResult {
  /** Local skills that were copied into a layer. */
  copied: { id: string; layer: string; location: string }[];
}

const PICKER_FROM = 20;
const AT_HOME = warning(
  'PROJECT_AT_HOME',
  'your home folder is now a project, which the folders below it do not see',
  'for skills in all your projects, use `--global`',
);

/**
 * Each specifier becomes a request (`readSpecifier`), which joins the config's sources (`proposeSource`).
 * The pipeline pins it, takes it through the stages of `resolveSource`, and installs it.
 * A local file or folder is instead copied into a layer (`planCopies`).
 */
export async function add(project: Project, sources: readonly string[], options: AddOptions = {}): Promise<AddResult> {
  checkNames(sources, options);
  return inTransaction(project, options, async (transaction) => {
    const wanted = await mapSideBySide(sources, 8, (typed) => readSpecifier(transaction, typed, options.tagPrefix));
    if (!project.global && project.root === project.context.home) project.context.reporter.warn(AT_HOME);
    const locals = wanted.flatMap((one) => ('local' in one ? one.local : []));
    // The user's own installs need no layer folders.
    let config = project.global && locals.length === 0 ? transaction.config : configWithLayers(transaction);
    if (options.layer !== undefined) layerNamed(config.sourceLayers, options.layer);
    const copies = locals.length > 0 ? await planCopies(project, config, locals, options) : [];

    const names = new Set<string>();
    for (const one of wanted) {
      if ('local' in one) continue;
      const request = await completeRequest(transaction, config, one, options);
      const [name, entry] = await proposeSource(transaction, config.sources, { ...one, request }, options.as);
      config = withEdits(config, { sources: { ...config.sources, [name]: entry } });
      names.add(name);
    }
    const { accept, force, skipExisting } = options;
    const only = skipExisting || names.size === 0 ? names : undefined;
    const change = await runPipeline(transaction, {
      lock: skipExisting ? { to: 'skip existing', config, only: names } : { to: 'follow', config, only },
      actionFor: forSources(force ? 'overwrite' : 'install', only),
      accept: accept?.filter((id) => !copies.some((copy) => copy.id === id)),
    });
    if (!options.dryRun) {
      for (const copy of copies) writeAuthored(project, copy);
      makeLayerFolders(project, config.file.layers);
    }
    return {
      ...toInstallResult(change, names),
      copied: copies.map(({ id, layer, location }) => ({ id, layer, location })),
    };
  });
}

/** The request with the options in it, and with a person's choice from a large new source. */
async function completeRequest(
  transaction: Transaction,
  config: Config,
  wanted: WantedSource,
  options: AddOptions,
): Promise<SourceRequest> {
  const asTyped = withOptions(wanted.request, options);
  const renamesByName = Object.keys(asTyped.overrides ?? {}).some((name) => !isId(name));
  const request = renamesByName ? await renameByName(transaction, asTyped) : asTyped;
  const isKnown = sourcesFrom(request.git, config.sources, transaction.project.root).length > 0;
  if (!options.choose || request.skills || isKnown) return request;
  const source = await discoverRemote((await transaction.remotes())(request.git), request);
  if (source.skills.length <= PICKER_FROM) return request;
  // The answer goes into `skills`, which holds upstream's ids, so the picker must not show the renamed ones.
  const plain = { ...source, request: { git: request.git, tags: request.tags } };
  return { ...request, skills: await options.choose(await describeSkills(config, plain, source.skills)) };
}

function checkNames(sources: readonly string[], { as, skills, rename = {} }: AddOptions): void {
  if (skills?.length === 0)
    throw new SkillCentralError('USAGE', '`--skill` names no skill', 'give an id, or leave it out for all');
  const badId = Object.values(rename).find((id) => !isId(id) || pathFault(id));
  if (badId !== undefined) {
    const hint = 'write `--rename old-id=new-id`, in kebab-case';
    throw new SkillCentralError('USAGE', `\`${badId}\` cannot be an id`, hint);
  }
  if (as !== undefined && (!isId(as) || as.length > 80 || pathFault(as) || sources.length > 1)) {
    const hint = 'give one source, and a kebab-case name';
    throw new SkillCentralError('USAGE', `\`--as ${as}\` cannot name this source`, hint);
  }
}
