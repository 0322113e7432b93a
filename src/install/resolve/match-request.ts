import picomatch from 'picomatch/posix';
import { isPathEntry, type SourceRequest } from '../../project/config/request.ts';
import type { BrokenSkill } from '../../skill/discovery/discover.ts';
import { type DiscoveredSkill, idByPath, without } from '../../skill/discovery/settle-ids.ts';
import { calledBy, folderNameOf, type NameOf } from '../../skill/names.ts';
import { slug, withoutSkillMd } from '../../skill/skill.ts';
import { byPath, type FileTree, isAtOrBelow, joinPath, toTreePath } from '../../skill/trees/file-tree.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import type { DiscoveredSource } from './discover-source.ts';

const folderOf = ({ path }: DiscoveredSkill): string => folderNameOf(path);

const NAMES: NameOf<DiscoveredSkill>[] = [
  ({ id }) => id,
  ({ skill }) => skill.id,
  ({ skill }) => skill.name,
  folderOf,
  // A config may hold the id that a skill had while others shared its name, and what it excludes must stay out.
  (skill) => idByPath(skill),
  (skill) => idByPath(skill, folderOf(skill)),
  (skill) => slug(folderOf(skill)),
];

export interface Selection {
  picked: DiscoveredSkill[];
  /** All the source's skills, picked or not, that `exclude` leaves. */
  notExcluded: DiscoveredSkill[];
  /** The paths of the skills that an entry of `skills` names one by one. */
  named: Set<string>;
  /** The entries of `skills` that match nothing. */
  unmatched: string[];
  /** The entries of `exclude`, globs aside, that match nothing. */
  unmatchedExclusions: string[];
}

/** Applies the request's `skills` and `exclude`, or others in their place. An entry is an id, a glob or a path. */
export function matchRequest(
  source: DiscoveredSource,
  instead: Pick<SourceRequest, 'skills' | 'exclude'> = {},
): Selection {
  const { skills: entries = ['*'], exclude = [] } = { ...source.request, ...instead };
  const exclusions = exclude.map((entry) => matchEntry(source, entry));
  const matches = entries.map((entry) => matchEntry(source, entry));
  const ambiguous = matches.find(({ skills, byName }) => byName && skills.length > 1);
  if (ambiguous) throw ambiguousError(ambiguous);

  const excluded = exclusions.flatMap(({ skills }) => skills);
  const wanted = matches.flatMap(({ skills, byName }) => skills.filter(({ byNameOnly }) => byName || !byNameOnly));
  const unmatched = (some: Match[]): string[] => some.flatMap(({ entry, skills }) => (skills.length > 0 ? [] : entry));
  return {
    picked: without([...byPath(wanted).values()], excluded),
    notExcluded: without(source.skills, excluded),
    named: new Set(matches.flatMap(({ skills, byName }) => (byName ? skills.map(({ path }) => path) : []))),
    unmatched: unmatched(matches).filter((entry) => entry !== '*'),
    unmatchedExclusions: unmatched(exclusions).filter((entry) => !isGlob(entry) && !brokenAt(source, entry)),
  };
}

export function brokenAt({ broken }: DiscoveredSource, entry: string): BrokenSkill | undefined {
  return broken.find(({ path }) => path === toTreePath(entry) || folderNameOf(path) === entry);
}

/** Discovery starts at these too, so that a path can name a skill in a folder that discovery would skip. */
export function pathsNamedIn(tree: FileTree, request: SourceRequest): string[] {
  return (request.skills ?? [])
    .filter((entry) => isPathEntry(entry) && !isGlob(entry))
    .map((entry) => pathOf(tree, request, entry));
}

interface Match {
  entry: string;
  skills: DiscoveredSkill[];
  /** The entry names one skill, as a glob or a folder of skills does not. */
  byName: boolean;
}

function matchEntry(source: DiscoveredSource, entry: string): Match {
  const { tree, request, skills, all } = source;
  if (isGlob(entry)) return { entry, skills: entry === '*' ? skills : matchGlob(source, entry), byName: false };
  const path = pathOf(tree, request, entry);
  const called = isPathEntry(entry) && tree.kindOf(path) ? [] : calledBy(skills, entry, NAMES);
  if (called.length > 0) return { entry, skills: called, byName: true };
  const exact = skills.find((skill) => skill.path === path) ?? all.find((skill) => skill.path === path);
  if (exact) return { entry, skills: [exact], byName: true };
  const below = skills.filter((skill) => isAtOrBelow(path, skill.path));
  if (below.length > 0) return { entry, skills: below, byName: false };
  // What discovery took for a copy of another skill can still be named by its own folder.
  return { entry, skills: calledBy(all, entry, [folderOf]), byName: true };
}

function matchGlob({ skills, request }: DiscoveredSource, entry: string): DiscoveredSkill[] {
  const glob = toTreePath(entry);
  const matches = picomatch([glob, joinPath(request.path ?? '', glob)], { dot: true, nonegate: true });
  const byId = skills.filter(({ id, path }) => matches(id) || (isPathEntry(entry) && matches(path)));
  return byId.length > 0 ? byId : skills.filter((one) => matches(one.skill.name) || matches(folderOf(one)));
}

function ambiguousError({ entry, skills }: Match): SkillCentralError {
  const details = skills.map(({ id, path }) => `${id}  ${path}`);
  const message = withDetails(`\`${entry}\` could mean ${skills.length} skills`, details);
  return new SkillCentralError('AMBIGUOUS', message, 'pick one by its id or its path');
}

/** A path counts from the source's `path` if it exists there, else from the root. */
function pathOf(tree: FileTree, request: SourceRequest, entry: string): string {
  const typed = withoutSkillMd(toTreePath(entry));
  const below = toTreePath(joinPath(request.path ?? '', typed));
  return tree.kindOf(below) ? below : typed;
}

function isGlob(entry: string): boolean {
  return /[*?{]/.test(entry);
}
