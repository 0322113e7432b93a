import { parseConfig } from '../../project/config/config-file.ts';
import { requestedTags, type SourceRequest } from '../../project/config/request.ts';
import type { LayerEvidence } from '../../project/layers/infer-layer.ts';
import { STANDARD_LAYERS } from '../../project/layers/layers.ts';
import { CONFIG_NAME } from '../../project/project.ts';
import { candidatesIn, type Discovery, discover } from '../../skill/discovery/discover.ts';
import type { DiscoveredSkill } from '../../skill/discovery/settle-ids.ts';
import { type FileTree, isAtOrBelow, joinPath, parentOf, toTreePath } from '../../skill/trees/file-tree.ts';
import { readTextIfThere } from '../../skill/trees/read-text.ts';
import { withCommit } from '../../sources/git/commit-tree.ts';
import type { Pin } from '../../sources/git/fetch-commit.ts';
import { MARKETPLACE_FILE, type Plugin, parseMarketplace } from '../../sources/registry/marketplace.ts';
import type { Remote } from '../../sources/remote.ts';
import { parseSubmodules, SUBMODULES_FILE } from '../../sources/submodules.ts';
import { unique } from '../../support/collections.ts';
import { hasCode } from '../../support/error.ts';
import type { Finding } from '../../support/finding.ts';
import { pathsNamedIn } from './select.ts';

/** What a repository or a folder offers. */
export interface Survey extends Discovery {
  tree: FileTree;
  /** Folders that could not be searched. */
  findings: Finding[];
  /** What its marketplace file and its `.gitmodules` list. */
  plugins: Plugin[];
  submodules: { path: string; url: string }[];
  evidenceOf: (find: DiscoveredSkill) => LayerEvidence;
}

export function surveySource(remote: Remote, request: SourceRequest, pin: Pin): Promise<Survey> {
  return withCommit(remote, pin, remote.label, (tree) => surveyTree(tree, remote.name, request));
}

/** `onCandidates` hears where skills may be, before any file is read. */
export async function surveyTree(
  tree: FileTree,
  name: string,
  request: SourceRequest,
  onCandidates?: (paths: string[]) => void,
): Promise<Survey> {
  const start = request.path ?? '';
  const findings: Finding[] = [];
  const repository = { tree, name };
  const candidates = candidatesIn(repository, unique([start, ...pathsNamedIn(tree, request)]), (finding) =>
    findings.push(finding),
  );
  onCandidates?.(candidates.map(({ path }) => path));
  const [discovery, plugins = [], submodules = []] = await Promise.all([
    discover(repository, candidates, { start, ranking: ownLayerRanking(tree, start) }),
    readHint(tree, MARKETPLACE_FILE, parseMarketplace),
    readHint(tree, SUBMODULES_FILE, parseSubmodules),
  ]);
  const local = plugins.filter(({ git }) => git === undefined);
  return {
    ...discovery,
    tree,
    findings,
    plugins,
    submodules,
    evidenceOf: ({ id, path, skill }) => ({
      id,
      description: skill.description,
      tags: [...skill.tags, ...requestedTags(request, id)],
      folders: parentOf(path).split('/'),
      listedAs:
        local.find((plugin) =>
          (plugin.skills.length > 0 ? plugin.skills : [plugin.path]).some((folder) => isAtOrBelow(folder, path)),
        )?.tags ?? [],
    }),
  };
}

/** All that may be a skill and could not be read, each once. */
export function faultsOf({ findings, broken }: Survey): Finding[] {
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

/** A stranger's broken hint is no hint. */
async function readHint<T>(tree: FileTree, path: string, parse: (text: string) => T): Promise<T | undefined> {
  try {
    const text = await readTextIfThere(tree, path);
    return text === undefined ? undefined : parse(text);
  } catch (error) {
    if (error instanceof SyntaxError || hasCode(error, 'BAD_CONFIG', 'BAD_SOURCE', 'LIMIT')) return undefined;
    throw error;
  }
}
