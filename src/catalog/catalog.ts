import type { Layer } from '../project/layers/layers.ts';
import type { Project } from '../project/project.ts';
import type { Reach } from '../project/reach.ts';
import { calledBy, folderNameOf } from '../skill/names.ts';
import { type Packaging, type SkillSummary, slug } from '../skill/skill.ts';
import { unique } from '../support/collections.ts';
import { SkillCentralError } from '../support/error.ts';
import type { Finding } from '../support/finding.ts';
import { didYouMean, listOf } from '../support/text/wording.ts';
import type { Observer } from './index/observer.ts';
import type { StatIndex } from './index/stat-index.ts';
import type { IndexedInstall, LockedFacts } from './load/locked-sources.ts';

/** One copy of a skill on disk. */
export interface CatalogEntry {
  /** The id that it is served under. */
  id: string;
  summary: SkillSummary;
  /** The author's and the config's. */
  tags: string[];
  layer: Layer;
  packaging: Packaging;
  /** The absolute path of its folder or file. */
  location: string;
  /** The file that defines it, and that file's stamp. */
  mainFile: string;
  stamp: string;
  /** Absent for an authored skill. */
  install: Install | undefined;
}

/** Where an installed skill comes from, and where it lies in its scope's cache. */
export interface Install extends LockedFacts {
  owner: Project;
  source: string;
  slot: string;
  folder: string;
  pin: { git: string; tag?: string | undefined; commit: string };
  /** Its part of the index, where `edits.ts` keeps a snapshot. */
  indexed: IndexedInstall;
  index: StatIndex;
  /** Set if the catalog was loaded with `marksEdits`. Ask `isEdited`, which also works without it. */
  edited?: boolean;
}

/** Where one copy of a skill comes from. */
export interface Origin {
  layer: string;
  /** Null for an authored skill. */
  source: string | null;
  /** It was installed with `--global`. */
  global: boolean;
}

/** A locked skill that the disk lacks. */
export interface MissingSkill {
  id: string;
  global: boolean;
}

/** A source of the config or the lock. */
export interface SourceState {
  name: string;
  global: boolean;
  git: string;
  /** The range or ref that it follows; by default, the default branch. */
  follows: string | undefined;
  tag?: string | undefined;
  /** Absent until it is locked. */
  commit?: string | undefined;
  /** How many skills the lock has of it. */
  skills: number;
  /** Config and lock disagree on it. */
  drift: boolean;
}

/** The resolver's answer, which the CLI, the MCP server and the library all read. */
export interface Catalog {
  project: Project;
  layers: Layer[];
  /** The winners, by id. */
  skills: CatalogEntry[];
  /** Every copy of each id, the winner first. */
  copies: ReadonlyMap<string, readonly [CatalogEntry, ...CatalogEntry[]]>;
  sources: SourceState[];
  findings: Finding[];
  /** The findings about layers and symlinks that wait for `trust`. */
  untrusted: Finding[];
  reach: Reach;
  /** Locked skills that are not served, because the disk has no copy or another pin's. */
  notInstalled: MissingSkill[];
  /** Set when the config or a lock cannot be read. The catalog then holds what could be. */
  failure: SkillCentralError | undefined;
  observer: Observer;
  index: StatIndex;
}

/** Whether the project itself wrote this copy. For `--global`, the user is the project. */
export function isAuthoredBy(project: Pick<Project, 'global'>, { install, layer }: CatalogEntry): boolean {
  return !install && (project.global || layer.scope === 'project');
}

export function winnerOf(catalog: Catalog, id: string): CatalogEntry | undefined {
  return catalog.copies.get(id)?.[0];
}

/** The skill that a person or a model named. */
export function requireSkill(catalog: Catalog, id: string): CatalogEntry {
  const entry = winnerOf(catalog, id) ?? winnerOf(catalog, id.trim().toLowerCase());
  if (entry) return entry;
  const missing = catalog.notInstalled.filter((skill) => skill.id === id);
  if (missing.length > 0) {
    throw new SkillCentralError(
      'NOT_FOUND',
      `\`${id}\` is locked but not installed`,
      `run ${installCommands(missing)}`,
    );
  }
  const renamed = catalog.skills.find(
    ({ install }) => install && [install.upstreamId, `${install.source}/${install.upstreamId}`].includes(id),
  );
  const called = renamed ?? entryCalled(catalog.skills, id);
  if (called) return called;
  const broken = catalog.findings.find(({ file }) => file?.split(/[/.]/).includes(id));
  if (broken) throw new SkillCentralError('NOT_FOUND', `\`${id}\` cannot be read: ${broken.message}`, broken.hint);
  const otherwise =
    catalog.findings.length > 0
      ? 'some skills cannot be read: see `skill-central doctor`'
      : 'search for it by what it does';
  const [untrusted] = catalog.untrusted;
  const hint = didYouMean(id, catalog.copies.keys(), untrusted ? '' : otherwise);
  const hints = [hint, untrusted && `${untrusted.message}; ${untrusted.hint}`].filter(Boolean);
  throw new SkillCentralError('NOT_FOUND', `there is no skill \`${id}\``, hints.join(' Also, '));
}

/** The served skill that calls itself by this name. */
function entryCalled(entries: readonly CatalogEntry[], typed: string): CatalogEntry | undefined {
  const called = calledBy(entries, typed, [
    ({ id }) => id,
    ({ summary }) => summary.name,
    ({ install, location }) => folderNameOf(install?.path ?? location),
    // The id of the folder `ab-选题` ends in a hash, and plain `ab` finds it too.
    ({ install, location }) => (install ? undefined : slug(folderNameOf(location))),
  ]);
  if (called.length <= 1) return called[0];
  const hint = `name one of ${listOf(called.map(({ id }) => id))}`;
  throw new SkillCentralError('AMBIGUOUS', `${called.length} skills are called \`${typed}\``, hint);
}

/** What to run to get these skills. */
export function installCommands(skills: readonly MissingSkill[]): string {
  return unique(skills.map(({ global }) => `\`skill-central install${global ? ' --global' : ''}\``)).join(' and ');
}

export function originOf({ layer, install }: CatalogEntry): Origin {
  return { layer: layer.name, source: install?.source ?? null, global: install?.owner.global ?? false };
}

export function describeOrigin({ layer, source, global }: Origin): string {
  return source === null ? `${layer}, authored` : `${layer}, from ${source}${global ? ' (global)' : ''}`;
}
