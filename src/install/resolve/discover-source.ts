import { parseConfig } from '../../project/config/config-file.ts';
import type { SourceRequest } from '../../project/config/request.ts';
import { STANDARD_LAYERS } from '../../project/layers/layers.ts';
import { CONFIG_NAME } from '../../project/project.ts';
import { type Discovery, discover, searchRepository } from '../../skill/discovery/discover.ts';
import { type FileTree, isAtOrBelow, joinPath, toTreePath } from '../../skill/trees/file-tree.ts';
import { readTextIfThere } from '../../skill/trees/read-text.ts';
import { withCommit } from '../../sources/git/commit-tree.ts';
import type { Pin } from '../../sources/git/fetch-commit.ts';
import { MARKETPLACE_FILE, type Plugin, parseMarketplace } from '../../sources/registry/marketplace.ts';
import type { Remote } from '../../sources/remote.ts';
import { resolvePin } from '../../sources/resolve-pin.ts';
import { parseSubmodules, SUBMODULES_FILE } from '../../sources/submodules.ts';
import { unique } from '../../support/collections.ts';
import { hasCode } from '../../support/error.ts';
import type { Finding } from '../../support/finding.ts';
import { pathsNamedIn } from './match-request.ts';

/** What a request sees in a repository or a folder. */
export interface DiscoveredSource extends Discovery {
  request: SourceRequest;
  tree: FileTree;
  /** Folders that could not be searched. */
  findings: Finding[];
  /** What its marketplace file and its `.gitmodules` list. */
  plugins: Plugin[];
  submodules: { path: string; url: string }[];
}

/** `beforeReading` is told where skills may be, so that a commit's tree can fetch all their files at once. */
export async function discoverSource(
  tree: FileTree,
  name: string,
  request: SourceRequest,
  beforeReading?: (paths: string[]) => void,
): Promise<DiscoveredSource> {
  const start = request.path ?? '';
  const { locations, findings } = searchRepository({ tree, name }, unique([start, ...pathsNamedIn(tree, request)]));
  beforeReading?.(locations.map(({ path }) => path));
  const [discovery, plugins = [], submodules = []] = await Promise.all([
    discover({ tree, name }, locations, { start, ranking: ownLayerRanking(tree, start) }),
    readHint(tree, MARKETPLACE_FILE, parseMarketplace),
    readHint(tree, SUBMODULES_FILE, parseSubmodules),
  ]);
  return { ...discovery, request, tree, findings, plugins, submodules };
}

/** For a look at a repository that reads no further files. By default, at the newest commit that the request allows. */
export async function discoverRemote(remote: Remote, request: SourceRequest, pin?: Pin): Promise<DiscoveredSource> {
  return withCommit(remote, pin ?? (await resolvePin(remote, request)), remote.label, (tree) =>
    discoverSource(tree, remote.name, request),
  );
}

/** One finding for each folder or file that may hold a skill and could not be read. */
export function faultsOf({ findings, broken }: DiscoveredSource): Finding[] {
  const faults = [...findings, ...broken.map(({ finding }) => finding)];
  return [...new Map(faults.map((fault) => [fault.message, fault])).values()];
}

/** The priority of the innermost of the repository's own layers that holds a path. */
async function ownLayerRanking(tree: FileTree, start: string): Promise<(path: string) => number | undefined> {
  const home = tree.kindOf(joinPath(start, CONFIG_NAME)) ? start : '';
  const config = await readHint(tree, joinPath(home, CONFIG_NAME), (text) => parseConfig(text, CONFIG_NAME));
  const innermostFirst = (config?.layers.length ? config.layers : STANDARD_LAYERS)
    .map(({ path, priority }) => ({ folder: toTreePath(joinPath(home, path)), priority }))
    .sort((a, b) => b.folder.length - a.folder.length);
  return (path) => innermostFirst.find(({ folder }) => isAtOrBelow(folder, path))?.priority;
}

/** These files only add detail, and the user cannot mend them, so a broken one counts as missing. */
async function readHint<T>(tree: FileTree, path: string, parse: (text: string) => T): Promise<T | undefined> {
  try {
    const text = await readTextIfThere(tree, path);
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    if (error instanceof SyntaxError || hasCode(error, 'BAD_CONFIG', 'BAD_SOURCE', 'LIMIT')) return undefined;
    throw error;
  }
}
