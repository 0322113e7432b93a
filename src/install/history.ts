/** What the project's own git repository remembers of the lock and the patches. Outside a repository, that is nothing. */
import path from 'node:path';
import type { Lock } from '../project/lock/lock.ts';
import { parseLockSides } from '../project/lock/read-lock.ts';
import type { Project } from '../project/project.ts';
import { inCheckout, runGitForBytes } from '../sources/git/git.ts';
import { contentParser } from '../sources/git/output.ts';
import { toPosix } from '../support/disk/files.ts';
import { unlessFailsWith } from '../support/error.ts';
import { decodeLines } from '../support/text/decode.ts';

/** The commits that a merge, a rebase, a cherry-pick, a revert or a stash pop works with. */
const RECENT = ['HEAD', 'MERGE_HEAD', 'ORIG_HEAD', 'REBASE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'refs/stash'];
const MOST_COMMITS = 200;

/** The words that a git command prints, or none if it fails. */
export async function askGit(project: Project, ...args: string[]): Promise<string[]> {
  return (await run(project, args)).toString().split(/\s+/).filter(Boolean);
}

/** The file as each of these commits has it. */
export function contentsAt(
  project: Project,
  file: string,
  commits: readonly string[],
): Promise<(Buffer | undefined)[]> {
  return readObjects(
    project,
    commits.map((commit) => `${commit}:${pathFor(project, file)}`),
  );
}

/** The base, ours and theirs of a file that git could not merge. The index still knows them after `git add`. */
export async function conflictStages(project: Project, file: string): Promise<(Buffer | undefined)[]> {
  const args = ['ls-files', '-z', '--unmerged', '--resolve-undo', '--', pathFor(project, file)];
  const entries = [...(await run(project, args)).toString().matchAll(/\d{6} ([0-9a-f]+) ([123])\t/g)];
  const objectAt = (stage: string): string => entries.find((entry) => entry[2] === stage)?.[1] ?? '';
  return entries.length > 0 ? readObjects(project, ['1', '2', '3'].map(objectAt)) : [];
}

/** Each content that the file has had. The likeliest come first, since a walk of all history can be slow. */
export async function* pastContents(project: Project, file: string): AsyncGenerator<Buffer> {
  const walk = ['rev-list', '--ignore-missing', '--full-history', `--max-count=${MOST_COMMITS}`, '--all', '--reflog'];
  const searches = [
    () => contentsAt(project, file, [':0', ...RECENT.flatMap((name) => [name, `${name}^`])]),
    () => conflictStages(project, file),
    async () => contentsAt(project, file, await askGit(project, ...walk, ...RECENT, '--', pathFor(project, file))),
  ];
  const seen: Buffer[] = [];
  for (const search of searches) {
    for (const content of await search()) {
      if (!content || seen.some((other) => other.equals(content))) continue;
      seen.push(content);
      yield content;
    }
  }
}

export async function* pastLocks(project: Project): AsyncGenerator<Lock> {
  for await (const content of pastContents(project, project.lockFile)) {
    const lock = parsePastLock(content);
    if (lock) yield lock;
  }
}

/** Nothing for a lock that was committed broken, or with a conflict in it. */
export function parsePastLock(content: Buffer): Lock | undefined {
  const sides = unlessFailsWith(['BAD_LOCK', 'LIMIT'], () => parseLockSides(decodeLines(content), ''));
  return sides?.conflict ? undefined : sides?.ours;
}

/** The last merge in which git joined two different versions of these files: the commit, then its parents. */
export function lastMerge(project: Project, files: readonly string[]): Promise<string[]> {
  const paths = files.map((file) => pathFor(project, file));
  return askGit(project, 'rev-list', '--max-count=1', '--merges', '--parents', 'HEAD', '--', ...paths);
}

async function readObjects(project: Project, names: readonly string[]): Promise<(Buffer | undefined)[]> {
  const objects: (Buffer | undefined)[] = [];
  const output = await run(project, ['cat-file', '--batch'], names.map((name) => `${name}\n`).join(''));
  contentParser((object) => objects.push(object))(output);
  return objects;
}

/** The project may be a subfolder of its repository. */
function pathFor({ root }: Project, file: string): string {
  return `./${toPosix(path.relative(root, file))}`;
}

async function run({ context, root }: Project, args: string[], input?: string): Promise<Buffer> {
  const options = [...inCheckout(root), '--literal-pathspecs'];
  const { status, output } = await runGitForBytes(context, [...options, ...args], input);
  return status === 0 ? output : Buffer.alloc(0);
}
