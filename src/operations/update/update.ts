import { noteRestored } from '../../install/catch-up.ts';
import { forSources } from '../../install/intent.ts';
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
import type { SkillCentralError } from '../../support/error.ts';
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
  /** `tag-moved`: the locked tag now names another commit. */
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

interface Checked {
  report: SourceUpdate;
  request: SourceRequest;
}

/** Moves pins: of the named sources and skills, or of all. Either all move or none. */
export function update(project: Project, names: readonly string[], options: UpdateOptions = {}): Promise<UpdateResult> {
  return inTransaction(project, options, async (transaction) => {
    const checks = await mapSideBySide(sourcesNamed(transaction, names), SOURCES_AT_ONCE, (name) =>
      check(transaction, name, options),
    );
    // A named source is locked afresh even if it has not moved, which mends a badly merged entry.
    const moving = checks.filter(({ report }) => report.state !== 'current' || names.length > 0);
    const obstacles = await move(transaction, moving, options, names.length > 0);
    return { sources: checks.map(({ report }) => report), obstacles: obstacles.map((obstacle) => findingOf(obstacle)) };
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
  return mapSideBySide(sourcesNamed(transaction, names), SOURCES_AT_ONCE, async (name) => {
    let report = blankReport(transaction, name);
    try {
      const checked = await check(transaction, name, {});
      report = checked.report;
      const obstacles = report.state === 'current' ? [] : await move(transaction, [checked], options, true);
      report.problems.push(...obstacles.map((obstacle) => findingOf(obstacle, 'warning')));
    } catch (error) {
      report.problems.push(findingOf(error));
    }
    return report;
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
async function check(transaction: Transaction, name: string, { latest }: UpdateOptions): Promise<Checked> {
  const configured = own(transaction.config.sources, name) as SourceRequest;
  const remote = (await transaction.remotes())(configured.git);
  const report = blankReport(transaction, name);
  const newest = newestRelease((await listRefs(remote)).tags.keys(), '*', configured.tagPrefix);
  const now = versionOfTag(report.current?.tag ?? '', configured.tagPrefix);
  const request = latest && newest && (!now || isNewer(newest.version, now)) ? movedTo(configured, newest) : configured;
  const isFixed =
    report.current !== null &&
    request.ref !== undefined &&
    /^[0-9a-f]{7,}$/.test(request.ref) &&
    report.current.commit.startsWith(request.ref);
  const wanted = isFixed && report.current ? report.current : await resolvePin(remote, request);
  const { commit, tag } = report.current ?? {};
  const state =
    wanted.commit === commit && wanted.tag === tag
      ? 'current'
      : tag !== undefined && wanted.tag === tag
        ? 'tag-moved'
        : 'behind';
  const allowed = versionOfTag(wanted.tag ?? '', configured.tagPrefix);
  const isHeldBack = allowed !== undefined && newest !== undefined && isNewer(newest.version, allowed);
  return { request, report: { ...report, state, wanted, isHeldBack, latest: newest?.tag ?? null } };
}

/** A source that follows a branch has no range to move. */
function movedTo(request: SourceRequest, { tag, version }: { tag: string; version: string }): SourceRequest {
  if (request.version !== undefined)
    return { ...request, version: `${/^(~|(?=v?\d+\.\d+\.\d+$))/.exec(request.version)?.[0] ?? '^'}${version}` };
  return versionOfTag(request.ref ?? '', request.tagPrefix) ? { ...request, ref: tag } : request;
}

/** Runs the pipeline, and fills in the reports. Returns what stops a dry run. */
async function move(
  transaction: Transaction,
  checks: readonly Checked[],
  options: UpdateOptions,
  onlyThese: boolean,
): Promise<SkillCentralError[]> {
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
  const restored = writtenSkills(change).filter(({ source }) =>
    checks.every(({ report }) => report.name !== source || report.state === 'current'),
  );
  if (!transaction.dryRun)
    noteRestored(
      transaction,
      restored.map(({ servedId }) => servedId),
    );
  await mapSideBySide(checks, SOURCES_AT_ONCE, ({ report }) =>
    fillReport(transaction, report, change, options.diff === true),
  );
  return change.obstacles;
}

async function fillReport(
  { project, dryRun }: Transaction,
  report: SourceUpdate,
  { before, sources, leftOut, patches }: Change,
  withDiff: boolean,
): Promise<void> {
  const draft = sources.get(report.name);
  if (!draft) return;
  report.skills = await reviewSource(
    own(before.sources, report.name) ?? { ...draft.locked, skills: {} },
    draft,
    (id) => patches.get(skillKey({ source: report.name, id })),
    withDiff,
  );
  report.leftOut = leftOut
    .filter(({ skill }) => skill.source === report.name)
    .map(({ skill }) => skill.id)
    .sort();
  const [file, ...others] = report.skills.flatMap(({ id, newExecutables }) =>
    newExecutables.map((path) => `${id}/${path}`),
  );
  if (dryRun || file === undefined) return;
  const message = `is a new executable${others.length > 0 ? `, as are ${others.length} more` : ''}`;
  project.context.reporter.warn(
    warning('NEW_EXECUTABLE', message, 'read what is new before an agent runs it', { file, line: 1 }),
  );
}
