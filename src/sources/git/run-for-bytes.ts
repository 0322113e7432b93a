import type { Context } from '../../support/context.ts';
import { GitFailure } from './errors.ts';
import { spawnGit } from './git.ts';

/** Runs a local git command whose output is bytes, and whose exit status is part of its answer. */
export function runGitForBytes(
  context: Context,
  args: string[],
  input = '',
): Promise<{ status: number | null; output: Buffer }> {
  return new Promise((resolve, reject) => {
    const child = spawnGit(context, args, (error) => error instanceof GitFailure || reject(error));
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.on('close', (status) => resolve({ status, output: Buffer.concat(chunks) }));
    child.stdin.end(input);
  });
}
