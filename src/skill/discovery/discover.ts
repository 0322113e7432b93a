import { isRecord } from '../../support/collections.ts';
import { hasCode } from '../../support/error.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { enforceLimit } from '../../support/limits.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { isYes } from '../formats/parse-skill-md.ts';
import { declaresSkill } from '../formats/parse-skill-yaml.ts';
import { parseSkill, readSkill } from '../read-skill.ts';
import { byPath, type FileTree, isAtOrBelow, joinPath, nameOf, type TreeEntry } from '../trees/file-tree.ts';
import { type DiscoveredSkill, isInAgentFolder, settleIds } from './settle-ids.ts';
import { type SkillLocation, walkForSkills } from './walk.ts';

export interface Repository {
  tree: FileTree;
  /** Names a skill at the root. */
  name: string;
}

export interface Discovery {
  /** One per id, in path order. */
  skills: DiscoveredSkill[];
  /** Every skill that was read, copies too, under the id that it declares. */
  all: DiscoveredSkill[];
  broken: BrokenSkill[];
}

/** What looks like a skill but cannot be read. */
export interface BrokenSkill {
  path: string;
  finding: Finding;
}

const NOT_PUBLISHED = /^(tests?|__tests__|fixtures|__fixtures__|test-?data|examples)$/;
const NEVER_A_SKILL = /^(_|(package(-lock)?|tsconfig(\..+)?|composer)\.json$|pnpm-lock\.yaml$)/;

/** Where a repository may have skills, at or below each of `starts`. Reads no file. */
export function searchRepository(
  { tree, name }: Repository,
  starts: readonly string[],
): { locations: SkillLocation[]; findings: Finding[] } {
  const findings: Finding[] = [];
  const skip = (folder: string, entry: TreeEntry): boolean => {
    if (entry.kind !== 'folder') return NEVER_A_SKILL.test(entry.name);
    const path = joinPath(folder, entry.name);
    if (/^template$|(^|\/)\.skills\/(\.|(.*\/)?_)/.test(path)) return true;
    // `skills/test` is a skill about testing, not a fixture.
    return NOT_PUBLISHED.test(entry.name) && !(nameOf(folder) === 'skills' && tree.kindOf(`${path}/SKILL.md`));
  };
  const found = starts.flatMap((start) =>
    walkForSkills(tree, start, {
      label: name,
      report: (finding) => findings.push(finding),
      skip,
      looksBelowRootSkill: true,
    }),
  );
  return { locations: [...byPath(found).values()], findings };
}

/** Reads the main file at each location, and gives each skill its id. `ranking` gives the priority of the repository's own layers. */
export async function discover(
  repository: Repository,
  locations: readonly SkillLocation[],
  { start, ranking }: { start: string; ranking: Promise<(path: string) => number | undefined> },
): Promise<Discovery> {
  const [rank, outcomes] = await Promise.all([
    ranking,
    Promise.all(locations.map((location) => readLocation(repository, location))),
  ]);
  const broken = outcomes.flatMap((outcome) => (outcome && 'finding' in outcome ? outcome : []));
  const read = outcomes.flatMap((outcome) => (outcome && 'skill' in outcome ? outcome : []));
  // In a repository that publishes skills, those in an agent's folder are for its own developers.
  const publishes = read.some(({ path }) => /^(skills|plugins)\//.test(path));
  const isByNameOnly = ({ path, skill: { frontMatter } }: DiscoveredSkill): boolean =>
    /(^|\/)(deprecated|in-progress)\//.test(path.slice(start.length)) ||
    (isRecord(frontMatter.metadata) && isYes(frontMatter.metadata.internal)) ||
    (publishes && isInAgentFolder(path));
  const all = read.map((skill) => ({
    ...skill,
    byNameOnly: skill.path !== start && isByNameOnly(skill),
    omit: skill.path === '' ? outermost([...read, ...broken].map(({ path }) => path).filter(Boolean)) : undefined,
  }));
  return { skills: settleIds(all, rank), all, broken };
}

async function readLocation(
  { tree, name }: Repository,
  location: SkillLocation,
): Promise<DiscoveredSkill | BrokenSkill | undefined> {
  const { path, packaging } = location;
  let claimsToBeSkill = packaging === 'folder' || /\.skill$/i.test(path);
  try {
    if (packaging !== 'file') {
      const { skill } = await readSkill(tree, location, '', name);
      return { ...location, id: skill.id, skill, entryCount: tree.list(path).length };
    }
    const { bytes } = await tree.read(path, (size) => enforceLimit('mainFile', size, path));
    claimsToBeSkill = declaresSkill(decodeLines(bytes), path);
    if (!claimsToBeSkill) return undefined;
    const { skill } = parseSkill(bytes, path, name);
    return { ...location, id: skill.id, skill, entryCount: tree.list(path).length };
  } catch (error) {
    if (!hasCode(error, 'BAD_SKILL', 'LIMIT', 'UNSAFE_PATH')) throw error;
    // Most zip files in a repository are not skills, so only one that is unsafe or too large is reported.
    const isWorthSaying = claimsToBeSkill || (packaging === 'archive' && !hasCode(error, 'BAD_SKILL'));
    return isWorthSaying ? { path, finding: findingOf(error, 'warning') } : undefined;
  }
}

function outermost(paths: readonly string[]): string[] {
  return paths.filter((path) => !paths.some((other) => other !== path && isAtOrBelow(other, path))).sort();
}
