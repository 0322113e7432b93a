import { noteRestored } from '../../install/catch-up.ts';
import { forSources } from '../../install/intent.ts';
import { refuseLostConfig } from '../../install/lost-config.ts';
import type { PatchOutcome } from '../../install/patches/task.ts';
import { type Change, planChange, runPipeline, writtenSkills } from '../../install/pipeline.ts';
import { inTransaction, readTransaction, type Transaction } from '../../install/transaction.ts';
import { withEdits } from '../../project/config/config.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { skillKey } from '../../project/lock/lock.ts';
import type { Project } from '../../project/project.ts';
import type { Pin } from '../../sources/git/fetch-commit.ts';
import { listRefs, SOURCES_AT_ONCE } from '../../sources/remote.ts';
import { resolvePin } from '../../sources/resolve-pin.ts';
import { isNewer, newestRelease, versionOfTag } from '../../sources/versions.ts';
import { mapSideBySide, own, unique } from '../../support/collections.ts';
import { type Finding, findingOf, warning } from '../../support/finding.ts';
import { findTargets, notInstalled } from '../find-installed.ts';
import { reviewSource, type SkillChange } from './review.ts';

export interface UpdateOptions {
  /** Move the range to the newest version. */
  latest?: boolean | undefined;
  diff?: boolean | undefined;
  dryRun?: boolean | undefined;
  force?: boolean | undefined;
  accept?: readonly string[] | undefined;
}

export interface SourceUpdate {
  name: string;
  /** `tag-moved`: the locked tag has come to name another commit. */
  state: 'current' | 'behind' | 'tag-moved' | 'unknown';
  current: Pin | null;
  wanted: Pin | null;
  /** The newest version, in the range or not. */
  latest: string | null;
  /** It follows tags, and `latest` is newer than its range allows. */
  isHeldBack: boolean;
  skills: SkillChange[];
  /** New skills whose id is taken. */
  leftOut: string[];
  /** Why it is unknown, or what would stop the update. */
  problems: Finding[];
}

export interface UpdateResult {
  sources: SourceUpdate[];
  /** In a dry run: what would stop the real one. */
  obstacles: Finding[];
}

/** A source whose remote has been asked for its refs, with the request that it is to follow. */
interface CheckedSource {
  report: SourceUpdate;
  request: SourceRequest;
}

/** Moves pins: of the named sources and skills, or of all. Either all move or none. */
export function update(project: Project, names: readonly string[], options: UpdateOptions = {}): Promise<UpdateResult> {
  return inTransaction(project, options, async (transaction) => {
    const checks = await mapSideBySide(sourcesNamed(transaction, names), SOURCES_AT_ONCE, (name) =>
      check(transaction, name, options),
    );
    // A named source is locked again even if it has not moved, which repairs a badly merged lock entry.
    const moving = checks.filter(({ report }) => report.state !== 'current' || names.length > 0);
    const change = await move(transaction, moving, options, names.length > 0);
    const sources = await mapSideBySide(checks, SOURCES_AT_ONCE, async (checked) =>
      moving.includes(checked) ? withReview(checked.report, change, options) : checked.report,
    );
    if (!options.dryRun) for (const source of sources) warnOfExecutables(project, source);
    return { sources, obstacles: change.obstacles.map((obstacle) => findingOf(obstacle)) };
  });
}

/** What `update` would do to each source. One that fails does not hide the others. Writes nothing in the project. */
export async function outdated(
  project: Project,
  names: readonly string[],
  options: Pick<UpdateOptions, 'diff'> = {},
): Promise<SourceUpdate[]> {
  const transaction = readTransaction(project, { dryRun: true });
  if (transaction.lock.conflict) throw transaction.lock.conflict.error;
  await refuseLostConfig(transaction);
  return mapSideBySide(sourcesNamed(transaction, names), SOURCES_AT_ONCE, async (name) => {
    let report = blankReport(transaction, name);
    try {
      const checked = await check(transaction, name, {});
      report = checked.report;
      if (report.state === 'current') return report;
      const change = await move(transaction, [checked], options, true);
      const problems = change.obstacles.map((obstacle) => findingOf(obstacle, 'warning'));
      return { ...(await withReview(report, change, options)), problems };
    } catch (error) {
      return { ...report, problems: [findingOf(error)] };
    }
  });
}

function sourcesNamed(transaction: Transaction, names: readonly string[]): string[] {
  if (names.length === 0) return Object.keys(transaction.config.sources);
  return unique(
    names.map((typed) => {
      const [target] = findTargets(transaction, typed);
      if (!target || !own(transaction.config.sources, target.source))
        throw notInstalled(transaction, typed, 'a source or an installed skill');
      if (target.skill)
        transaction.project.context.reporter.note(`\`${typed}\` comes from ${target.source}, which moves as a whole`);
      return target.source;
    }),
  );
}

function blankReport({ lock }: Transaction, name: string): SourceUpdate {
  const locked = own(lock.ours.sources, name);
  const current = locked ? { commit: locked.commit, tag: locked.tag } : null;
  return {
    name,
    state: 'unknown',
    current,
    wanted: null,
    latest: null,
    isHeldBack: false,
    skills: [],
    leftOut: [],
    problems: [],
  };
}

/** Asks the remote for its refs, and fetches nothing. */
async function check(transaction: Transaction, name: string, { latest }: UpdateOptions): Promise<CheckedSource> {
  const configured = own(transaction.config.sources, name) as SourceRequest;
  const remote = (await transaction.remotes())(configured.git);
  const report = blankReport(transaction, name);
  const newest = newestRelease((await listRefs(remote)).tags.keys(), '*', configured.tagPrefix);
  const { current } = report;
  const locked = versionOfTag(current?.tag ?? '', configured.tagPrefix);
  const movesRange = latest && newest && (!locked || isNewer(newest.version, locked));
  const request = movesRange ? movedTo(configured, newest) : configured;
  const wanted = current && namesCommit(request, current) ? current : await resolvePin(remote, request);
  const allowed = versionOfTag(wanted.tag ?? '', configured.tagPrefix);
  const isHeldBack = allowed !== undefined && newest !== undefined && isNewer(newest.version, allowed);
  const state = stateOf(current, wanted);
  return { request, report: { ...report, state, wanted, isHeldBack, latest: newest?.tag ?? null } };
}

function namesCommit({ ref = '' }: SourceRequest, { commit }: Pin): boolean {
  return /^[0-9a-f]{7,}$/.test(ref) && commit.startsWith(ref);
}

function stateOf(current: Pin | null, wanted: Pin): SourceUpdate['state'] {
  if (!current || wanted.tag !== current.tag) return 'behind';
  if (wanted.commit === current.commit) return 'current';
  return wanted.tag === undefined ? 'behind' : 'tag-moved';
}

/** Moves a range or a version's tag to this release. `~` and an exact version keep their form, and a branch stays. */
function movedTo(request: SourceRequest, { tag, version }: { tag: string; version: string }): SourceRequest {
  if (request.version !== undefined)
    return { ...request, version: `${/^(~|(?=v?\d+\.\d+\.\d+$))/.exec(request.version)?.[0] ?? '^'}${version}` };
  return versionOfTag(request.ref ?? '', request.tagPrefix) ? { ...request, ref: tag } : request;
}

/** Runs the pipeline with the wanted pins. */
async function move(
  transaction: Transaction,
  checks: readonly CheckedSource[],
  options: UpdateOptions,
  onlyThese: boolean,
): Promise<Change> {
  const requests = Object.fromEntries(checks.map(({ report, request }) => [report.name, request]));
  const config = withEdits(transaction.config, { sources: { ...transaction.config.sources, ...requests } });
  const pins = new Map(checks.map(({ report }) => [report.name, report.wanted as Pin]));
  const only = onlyThese ? new Set(pins.keys()) : undefined;
  // A dry run reports what would stop the real one, beside what it would do.
  const change = await (transaction.dryRun ? planChange : runPipeline)(transaction, {
    lock: { to: 'follow', config, only, pins },
    actionFor: forSources(options.force ? 'overwrite' : 'install', only),
    accept: options.accept,
  });
  if (transaction.dryRun) for (const finding of change.warnings) transaction.project.context.reporter.warn(finding);
  const moved = new Set(checks.filter(({ report }) => report.state !== 'current').map(({ report }) => report.name));
  const restored = writtenSkills(change).flatMap(({ source, servedId }) => (moved.has(source) ? [] : servedId));
  if (!transaction.dryRun) noteRestored(transaction, restored);
  return change;
}

/** Adds to a source's report what the change does to its skills. */
async function withReview(report: SourceUpdate, change: Change, { diff }: UpdateOptions): Promise<SourceUpdate> {
  const { name } = report;
  const resolved = change.sources.get(name);
  if (!resolved) return report;
  const previous = own(change.before.sources, name) ?? { ...resolved.locked, skills: {} };
  const patchOf = (id: string): PatchOutcome | undefined => change.patches.get(skillKey({ source: name, id }));
  const leftOut = change.leftOut.filter(({ skill }) => skill.source === name).map(({ skill }) => skill.id);
  return { ...report, skills: await reviewSource(previous, resolved, patchOf, diff === true), leftOut: leftOut.sort() };
}

function warnOfExecutables({ context }: Project, { skills }: SourceUpdate): void {
  const [file, ...others] = skills.flatMap(({ id, newExecutables }) => newExecutables.map((path) => `${id}/${path}`));
  if (file === undefined) return;
  const message = `is a new executable${others.length > 0 ? `, as are ${others.length} more` : ''}`;
  const hint = 'read what is new before an agent runs it';
  context.reporter.warn(warning('NEW_EXECUTABLE', message, hint, { file, line: 1 }));
}
