/** Runs git on repositories of this machine. It is spawned directly, since simple-git cannot stream exact bytes. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Context } from '../../support/context.ts';
import { hasCode } from '../../support/error.ts';
import { GitFailure, gitIsMissing } from './errors.ts';

/** A git hook exports these, and they would point our commands at the user's own repository. */
const LOCATES_A_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|CONFIG|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH|REPLACE_REF_BASE)$/i;

export interface GitResult {
  status: number | null;
  output: Buffer;
  /** What git said, if it did not exit with 0. */
  failure: GitFailure | undefined;
}

/** Returns what git prints, and throws a `GitFailure` unless it exits with 0. */
export async function runLocalGit(context: Context, args: string[]): Promise<string> {
  const { output, failure } = await runGitForBytes(context, args);
  if (failure) throw failure;
  return output.toString();
}

/** For a command whose output is bytes, or whose exit status is part of its answer. */
export function runGitForBytes(context: Context, args: string[], input = ''): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    let failure: GitFailure | undefined;
    const child = spawnGit(context, args, (error) => (error instanceof GitFailure ? (failure = error) : reject(error)));
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.on('close', (status) => resolve({ status, output: Buffer.concat(chunks), failure }));
    child.stdin.end(input);
  });
}

/** The options that run git in a user's checkout. Reading its index would start its file monitor, which can be any program. */
export function inCheckout(root: string): string[] {
  return ['-C', root, '-c', 'core.fsmonitor='];
}

/** Calls `onFailure` if git cannot start, is interrupted, or exits with anything but 0. */
export function spawnGit(
  context: Context,
  args: string[],
  onFailure: (error: unknown) => void,
): ChildProcessWithoutNullStreams {
  // Each child gets a signal of its own, since Node warns when one has many listeners.
  const signal = context.signal && AbortSignal.any([context.signal]);
  const child = spawn('git', args, { env: gitEnvironment(context), signal, windowsHide: true });
  // This listener comes first, since a child that could not start may have no streams.
  child.on('error', (error) =>
    onFailure(hasCode(error, 'ENOENT') ? gitIsMissing() : (context.signal?.reason ?? error)),
  );
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => {
    stderr += chunk.toString();
  });
  child.stdin.on('error', () => {});
  child.on('close', (code) => code !== 0 && onFailure(context.signal?.reason ?? new GitFailure(stderr)));
  return child;
}

/** The language is set because `errors.ts` recognises git's messages in English. */
export function gitEnvironment({ env }: Context): Record<string, string> {
  const kept = Object.entries(env).filter(
    (pair): pair is [string, string] => pair[1] !== undefined && !LOCATES_A_REPOSITORY.test(pair[0]),
  );
  return { ...Object.fromEntries(kept), LANGUAGE: 'en' };
}
