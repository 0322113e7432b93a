import { isRecord } from '../../support/collections.ts';
import { hasCode } from '../../support/error.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { enforceLimit } from '../../support/limits.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { isYes } from '../formats/parse-skill-md.ts';
import { declaresSkill } from '../formats/parse-skill-yaml.ts';
import { parseSkill, readSkill } from '../read-skill.ts';
import { type FileTree, isAtOrBelow, joinPath, nameOf, type TreeEntry } from '../trees/file-tree.ts';
import { type DiscoveredSkill, isInAgentFolder, settleIds } from './settle-ids.ts';
import { type Candidate, type WalkRules, walkForSkills } from './walk.ts';

export interface Repository {
  tree: FileTree;
  /** Names a skill at the root. */
  name: string;
}

export interface Discovery {
  /** One per id, in path order. */
  finds: DiscoveredSkill[];
  /** Every skill that was read, copies too, under the id that it declares. */
  all: DiscoveredSkill[];
  /** What looked like a skill but could not be read. */
  broken: { path: string; finding: Finding }[];
}

const NOT_PUBLISHED = /^(tests?|__tests__|fixtures|__fixtures__|test-?data|examples)$/;
const NEVER_A_SKILL = /^(_|(package(-lock)?|tsconfig(\..+)?|composer)\.json$|pnpm-lock\.yaml$)/;

/** Where a repository may have skills, at or below each of `starts`. Reads no file. */
export function candidatesIn(
  { tree, name }: Repository,
  starts: readonly string[],
  report: WalkRules['report'],
): Candidate[] {
  const skip = (folder: string, entry: TreeEntry): boolean => {
    if (entry.kind !== 'folder') return NEVER_A_SKILL.test(entry.name);
    const path = joinPath(folder, entry.name);
    if (/^template$|(^|\/)\.skills\/(\.|(.*\/)?_)/.test(path)) return true;
    // `skills/test` is a skill about testing, not a fixture.
    return NOT_PUBLISHED.test(entry.name) && !(nameOf(folder) === 'skills' && tree.kindOf(`${path}/SKILL.md`));
  };
  const found = starts.flatMap((start) =>
    walkForSkills(tree, start, { label: name, report, skip, looksBelowRootSkill: true }),
  );
  return [...new Map(found.map((candidate) => [candidate.path, candidate])).values()];
}

/** Reads the candidates and gives each skill its id. `ranking` gives the priority of the repository's own layers. */
export async function discover(
  repository: Repository,
  candidates: readonly Candidate[],
  options: { start: string; ranking: Promise<(path: string) => number | undefined> },
): Promise<Discovery> {
  const [rank, outcomes] = await Promise.all([
    options.ranking,
    Promise.all(candidates.map((candidate) => readCandidate(repository, candidate))),
  ]);
  const broken = outcomes.flatMap((outcome) => (outcome && 'finding' in outcome ? outcome : []));
  const all = outcomes.flatMap((outcome) => (outcome && 'skill' in outcome ? outcome : []));
  const publishes = all.some(({ path }) => /^(skills|plugins)\//.test(path));
  for (const find of all) {
    const below = find.path.slice(options.start.length);
    const { metadata } = find.skill.frontMatter;
    find.byNameOnly =
      find.path !== options.start &&
      (/(^|\/)(deprecated|in-progress)\//.test(below) ||
        (isRecord(metadata) && isYes(metadata.internal)) ||
        (publishes && isInAgentFolder(find.path)));
    if (find.path === '') find.omit = outermost([...all, ...broken].map(({ path }) => path).filter(Boolean));
  }
  return { finds: settleIds(all, rank), all, broken };
}

async function readCandidate(
  { tree, name }: Repository,
  candidate: Candidate,
): Promise<DiscoveredSkill | Discovery['broken'][number] | undefined> {
  const { path, packaging } = candidate;
  let isMeant = packaging === 'folder' || /\.skill$/i.test(path);
  try {
    if (packaging !== 'file') {
      const { skill } = await readSkill(tree, candidate, '', name);
      return { ...candidate, id: skill.id, skill, entryCount: tree.list(path).length };
    }
    const { bytes } = await tree.read(path, (size) => enforceLimit('mainFile', size, path));
    isMeant = declaresSkill(decodeLines(bytes), path);
    if (!isMeant) return undefined;
    const { skill } = parseSkill(bytes, path, name);
    return { ...candidate, id: skill.id, skill, entryCount: tree.list(path).length };
  } catch (error) {
    if (!hasCode(error, 'BAD_SKILL', 'LIMIT', 'UNSAFE_PATH')) throw error;
    // Most zip files in a repository are no skills, but a hostile one deserves a word.
    const isWorthSaying = isMeant || (packaging === 'archive' && !hasCode(error, 'BAD_SKILL'));
    return isWorthSaying ? { path, finding: findingOf(error, 'warning') } : undefined;
  }
}

function outermost(paths: readonly string[]): string[] {
  return paths.filter((path) => !paths.some((other) => other !== path && isAtOrBelow(other, path))).sort();
}
