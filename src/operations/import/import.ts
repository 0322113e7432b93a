import { forSources } from '../../install/intent.ts';
import { runPipeline } from '../../install/pipeline.ts';
import { inTransaction, type Transaction } from '../../install/transaction.ts';
import { type Config, withEdits } from '../../project/config/config.ts';
import { normalizeRequest, type SourceRequest } from '../../project/config/request.ts';
import type { Project } from '../../project/project.ts';
import { defaultSourceName } from '../../project/remote-url.ts';
import { withCommit } from '../../sources/git/commit-tree.ts';
import type { Pin } from '../../sources/git/fetch-commit.ts';
import { listRefs, type Remote } from '../../sources/remote.ts';
import { resolvePin } from '../../sources/resolve-pin.ts';
import { groupBy, own } from '../../support/collections.ts';
import { hasCode, SkillCentralError, toError } from '../../support/error.ts';
import { proposeSource } from '../add/propose-source.ts';
import { readSpecifier } from '../add/read-specifier.ts';
import { configWithLayers, makeLayerFolders } from '../author/authoring.ts';
import { type InstalledSkill, toInstallResult } from '../install.ts';
import { readForeignFiles } from './foreign-files.ts';
import type { ForeignSkill, Skipped } from './foreign-skill.ts';
import { type LeftBehind, leftBehind } from './left-behind.ts';
import { matchSkills } from './match-skills.ts';
import { differingSkills } from './recorded-hash.ts';

export interface ImportResult {
  /** The files that were read. They are left as they are. */
  files: string[];
  installed: InstalledSkill[];
  /** Skills whose content is no longer what the other tool recorded. */
  differing: string[];
  skipped: Skipped[];
  /** A skill was not imported, and what the other tool installed may be its only copy. */
  failed: boolean;
}

interface ImportedSource extends Pick<ImportResult, 'installed' | 'differing'> {
  missing: Skipped[];
}

/** Takes over from other tools. Each source is installed by itself, so one that fails does not hold up the rest. */
export async function importSkills(
  project: Project,
  options: { file?: string | undefined; dryRun?: boolean | undefined } = {},
): Promise<ImportResult> {
  const files = readForeignFiles(project, options.file);
  return inTransaction(project, options, async (transaction) => {
    const imported: ImportedSource[] = [];
    const left: LeftBehind[] = [];
    for (const file of files) {
      const sources: ImportedSource[] = [];
      for (const group of groupBy(file.skills, ({ source, ref, commit }) =>
        JSON.stringify([source, ref, commit]),
      ).values())
        sources.push(await importSource(transaction, group).catch((thrown: unknown) => failedSource(group, thrown)));
      const missing = sources.flatMap((source) => source.missing);
      imported.push(...sources);
      left.push(...(await leftBehind(project, file, missing)));
    }
    if (!options.dryRun) makeLayerFolders(project, transaction.config.file.layers);
    return {
      files: files.map(({ file }) => file),
      installed: imported.flatMap(({ installed }) => installed),
      differing: imported.flatMap(({ differing }) => differing),
      skipped: [...files.flatMap(({ notSkills }) => notSkills), ...left.map(({ name, reason }) => ({ name, reason }))],
      failed: left.some(({ isAtRisk }) => isAtRisk),
    };
  });
}

function failedSource(group: readonly ForeignSkill[], thrown: unknown): ImportedSource {
  if (hasCode(thrown, 'INTERRUPTED', 'GIT_MISSING')) throw thrown;
  const reason = toError(thrown).message;
  const missing = group.flatMap((skill) => (skill.recorded ?? [skill]).map(({ name }) => ({ name, reason })));
  return { installed: [], differing: [], missing };
}

async function importSource(
  transaction: Transaction,
  group: [ForeignSkill, ...ForeignSkill[]],
): Promise<ImportedSource> {
  const [{ source, ref, commit }] = group;
  const wanted = await readSpecifier(transaction, source);
  if ('local' in wanted) {
    const hint = 'copy it in with `skill-central add`';
    throw new SkillCentralError('BAD_SOURCE', `\`${source}\` is not a git repository`, hint);
  }
  const base = normalizeRequest({ ...wanted.request, ref: ref ?? wanted.request.ref });
  const remote = (await transaction.remotes())(base.git);
  const pin = commit ? await recordedPin(remote, base, commit) : await resolvePin(remote, base);
  const { skills, exclude, differing, missing } = await withCommit(remote, pin, source, async (tree) => {
    const matched = await matchSkills(tree, remote.name, base, group);
    return { ...matched, differing: await differingSkills({ remote, pin, tree }, matched.folders) };
  });
  if (skills.length === 0) return { installed: [], differing, missing };

  // The user's own installs need no layer folders.
  const config = transaction.project.global ? transaction.config : configWithLayers(transaction);
  const asked = { ...base, skills: skills.join() === '*' ? undefined : skills, exclude };
  const [name, request] = await proposeApart(transaction, config, asked, pin);
  const [edited, only] = [withEdits(config, { sources: { ...config.sources, [name]: request } }), new Set([name])];
  const isLocked = own(transaction.lock.ours.sources, name) !== undefined;
  const change = await runPipeline(transaction, {
    lock: { to: 'follow', config: edited, only, pins: new Map(isLocked ? [] : [[name, pin]]) },
    actionFor: forSources('install', only),
  });
  return { installed: toInstallResult(change).installed, differing, missing };
}

async function recordedPin(remote: Remote, { ref }: SourceRequest, commit: string): Promise<Pin> {
  if (!/^([0-9a-f]{40}|[0-9a-f]{64})$/.test(commit))
    throw new SkillCentralError('BAD_IMPORT', `\`${commit}\` is not a full commit id`, 'correct agents.lock');
  return { commit, tag: ref !== undefined && (await listRefs(remote)).tags.get(ref) === commit ? ref : undefined };
}

/** Skills of one repository that were recorded at different commits become different sources. */
async function proposeApart(
  transaction: Transaction,
  config: Config,
  request: SourceRequest,
  pin: Pin,
): Promise<[string, SourceRequest]> {
  const apart = `${defaultSourceName(request.git, transaction.project.root)}-${pin.commit.slice(0, 7)}`;
  const proposal = await proposeSource(transaction, config.sources, { request }, undefined).catch((error: unknown) =>
    hasCode(error, 'VERSION_CLASH') ? undefined : Promise.reject(error),
  );
  const locked = proposal && own(transaction.lock.ours.sources, proposal[0]);
  const isCovered = proposal && JSON.stringify(proposal[1]) === JSON.stringify(own(config.sources, proposal[0]));
  return proposal && (!locked || locked.commit === pin.commit || isCovered)
    ? proposal
    : proposeSource(transaction, config.sources, { request }, apart);
}
