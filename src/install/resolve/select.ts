import picomatch from 'picomatch/posix';
import { isPathEntry, type SourceRequest } from '../../project/config/request.ts';
import type { Discovery } from '../../skill/discovery/discover.ts';
import { type DiscoveredSkill, idByPath } from '../../skill/discovery/settle-ids.ts';
import { calledBy, folderNameOf, type NameOf } from '../../skill/names.ts';
import { slug, withoutSkillMd } from '../../skill/skill.ts';
import { type FileTree, isAtOrBelow, joinPath, toTreePath } from '../../skill/trees/file-tree.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';

type Offer = Discovery & { tree: FileTree };

const folderOf = ({ path }: DiscoveredSkill): string => folderNameOf(path);

const NAMES: NameOf<DiscoveredSkill>[] = [
  ({ id }) => id,
  ({ skill }) => skill.id,
  ({ skill }) => skill.name,
  folderOf,
  // A config may hold an id that the skill had among other namesakes, and what it excludes must stay out.
  (find) => idByPath(find),
  (find) => idByPath(find, folderOf(find)),
  (find) => slug(folderOf(find)),
];

export interface Selection {
  picked: DiscoveredSkill[];
  /** The paths of those that an entry of `skills` names one by one. */
  named: Set<string>;
  /** The entries of `skills` that match nothing. */
  unmatched: string[];
  /** The entries of `exclude`, globs aside, that match nothing. */
  idleExclusions: string[];
  isExcluded: (find: DiscoveredSkill) => boolean;
}

/** Applies `skills` and `exclude`, whose entries are ids, globs or paths. */
export function select(offer: Offer, request: SourceRequest): Selection {
  const excluded = new Set(
    (request.exclude ?? []).flatMap((entry) => match(offer, request, entry).finds.map(({ path }) => path)),
  );
  const idleExclusions = (request.exclude ?? []).filter(
    (entry) => !isGlob(entry) && match(offer, request, entry).finds.length === 0 && !brokenAt(offer, entry),
  );
  const picked = new Map<string, DiscoveredSkill>();
  const named = new Set<string>();
  const unmatched: string[] = [];
  for (const entry of request.skills ?? ['*']) {
    const { finds, byName } = match(offer, request, entry);
    if (byName && finds.length > 1) {
      const message = withDetails(
        `\`${entry}\` could mean ${finds.length} skills`,
        finds.map(({ id, path }) => `${id}  ${path}`),
      );
      throw new SkillCentralError('AMBIGUOUS', message, 'pick one by its id or its path');
    }
    if (finds.length === 0 && entry !== '*') unmatched.push(entry);
    for (const find of finds) {
      if (byName) named.add(find.path);
      if (!excluded.has(find.path) && (byName || !find.byNameOnly)) picked.set(find.path, find);
    }
  }
  return {
    picked: [...picked.values()],
    named,
    unmatched,
    idleExclusions,
    isExcluded: ({ path }) => excluded.has(path),
  };
}

export function brokenAt({ broken }: Offer, entry: string): Offer['broken'][number] | undefined {
  return broken.find(({ path }) => path === toTreePath(entry) || folderNameOf(path) === entry);
}

/** Discovery starts at these too, since a path overrides its rules. */
export function pathsNamedIn(tree: FileTree, request: SourceRequest): string[] {
  return (request.skills ?? [])
    .filter((entry) => isPathEntry(entry) && !isGlob(entry))
    .map((entry) => pathOf(tree, request, entry));
}

function match(
  { tree, finds, all }: Offer,
  request: SourceRequest,
  entry: string,
): { finds: DiscoveredSkill[]; byName: boolean } {
  if (entry === '*') return { finds, byName: false };
  if (isGlob(entry)) return { finds: matchGlob(finds, request, entry), byName: false };
  const path = pathOf(tree, request, entry);
  const called = isPathEntry(entry) && tree.kindOf(path) ? [] : calledBy(finds, entry, NAMES);
  if (called.length > 0) return { finds: called, byName: true };
  const exact = finds.find((find) => find.path === path) ?? all.find((find) => find.path === path);
  if (exact) return { finds: [exact], byName: true };
  const below = finds.filter((find) => isAtOrBelow(path, find.path));
  // What discovery took for a copy of another skill still answers to its own folder's name.
  return below.length > 0 ? { finds: below, byName: false } : { finds: calledBy(all, entry, [folderOf]), byName: true };
}

function matchGlob(finds: readonly DiscoveredSkill[], request: SourceRequest, entry: string): DiscoveredSkill[] {
  const matches = picomatch([toTreePath(entry), joinPath(request.path ?? '', toTreePath(entry))], {
    dot: true,
    nonegate: true,
  });
  const byId = finds.filter(({ id, path }) => matches(id) || (isPathEntry(entry) && matches(path)));
  return byId.length > 0 ? byId : finds.filter((find) => matches(find.skill.name) || matches(folderOf(find)));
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
