/** The one module that runs git. simple-git talks to remotes; local plumbing is spawned, to stream exact bytes. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import type { Context } from '../support/context.ts';
import { hasCode } from '../support/error.ts';
import { GitFailure, gitIsMissing } from './git-errors.ts';

/** A git hook exports these, and they would point our commands at the user's own repository. */
const LOCATES_A_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|CONFIG|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH|REPLACE_REF_BASE)$/i;
const SILENCE_LIMIT_SECONDS = 15;
const LOOK_EVERY_MS = 200;

export interface RemoteCall {
  cwd: string;
  args: string[];
  config?: string[];
  input?: string | undefined;
  isSsh: boolean;
  onProgress?: (state: string) => void;
  /** How many bytes have arrived, for a call in which git does not say. */
  received?: (() => number) | undefined;
}

export async function runRemoteGit(context: Context, call: RemoteCall): Promise<{ stdout: string; stderr: string }> {
  const { simpleGit } = await import('simple-git');
  const env = { ...environment(context), ...(await withoutPrompts(context, call)) };
  const patience = Number(env.SKILL_CENTRAL_GIT_TIMEOUT) || SILENCE_LIMIT_SECONDS;
  let stderr = '';
  const git = simpleGit({
    baseDir: call.cwd,
    config: call.config ?? [],
    // simple-git would strip the user's own set-up: tokens, ssh commands, URL rewrites.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true, allowUnsafeConfigPaths: true },
    // Its timer for `onExit` is never cancelled, and would keep the process alive.
    completion: { onClose: true, onExit: false },
    ...(context.signal && { abort: context.signal }),
    ...(!context.interactive && { timeout: { block: patience * 1000 } }),
    input: () => call.input,
    progress: ({ stage, progress }) => call.onProgress?.(`${stage.replace('remote:', 'counting')} ${progress}%`),
    errors(error, result) {
      stderr = Buffer.concat(result.stdErr).toString();
      return error ?? (result.exitCode === 0 ? undefined : new Error(stderr));
    },
  });
  // An ssh that outlives git keeps stderr open.
  git.outputHandler((_, output, errors) => {
    output.once('close', () => setTimeout(() => (errors as Readable).destroy(), 500).unref());
    if (call.received) followDownload(call.received, output, call.onProgress);
  });
  try {
    return { stdout: await git.env(env).raw(call.args), stderr };
  } catch (error) {
    context.signal?.throwIfAborted();
    const { message } = error as Error;
    if (/spawn git ENOENT/.test(message)) throw gitIsMissing();
    throw new GitFailure(
      message.includes('block timeout')
        ? `timed out: no answer for ${patience} s, a limit that SKILL_CENTRAL_GIT_TIMEOUT sets`
        : stderr || message,
    );
  }
}

function followDownload(received: () => number, output: NodeJS.ReadableStream, report: RemoteCall['onProgress']): void {
  let seen = 0;
  const timer = setInterval(() => {
    const bytes = received();
    if (bytes <= seen) return;
    seen = bytes;
    report?.(`receiving ${(bytes / 2 ** 20).toFixed(1)} MB`);
    // simple-git's time-out hears only of output.
    output.emit('data', Buffer.alloc(0));
  }, LOOK_EVERY_MS);
  output.once('close', () => clearInterval(timer));
}

/** Starts git on a cached repository. `onFailure` hears of every end but a clean one. */
export function spawnGit(
  context: Context,
  args: string[],
  onFailure: (error: unknown) => void,
): ChildProcessWithoutNullStreams {
  const child = spawn('git', args, { env: environment(context), signal: context.signal, windowsHide: true });
  // First, since a child that could not start may have no streams.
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

/** Whether a child keeps our process from exiting. */
export function keepAlive(child: ChildProcessWithoutNullStreams, keeps: boolean): void {
  for (const handle of [child, ...(child.stdio as unknown as Socket[])]) handle[keeps ? 'ref' : 'unref']();
}

export function runLocalGit(context: Context, args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawnGit(context, args, reject);
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => chunks.push(chunk));
    child.on('close', () => resolve(Buffer.concat(chunks).toString()));
    child.stdin.end();
  });
}

/** Git's messages are matched in English. */
function environment({ env }: Context): Record<string, string> {
  const kept = Object.entries(env).filter(
    (pair): pair is [string, string] => pair[1] !== undefined && !LOCATES_A_REPOSITORY.test(pair[0]),
  );
  return { ...Object.fromEntries(kept), LANGUAGE: 'en' };
}

/** With nobody to answer, a prompt must fail at once. An ssh command that the user chose is left alone. */
async function withoutPrompts(context: Context, { isSsh }: RemoteCall): Promise<Record<string, string>> {
  if (context.interactive) return {};
  const quiet = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' };
  if (!isSsh || context.env.GIT_SSH_COMMAND || context.env.GIT_SSH) return quiet;
  const configured = await runLocalGit(context, ['--git-dir=', 'config', '--default=', '--get', 'core.sshCommand']);
  return configured.trim() ? quiet : { ...quiet, GIT_SSH_COMMAND: 'ssh -o BatchMode=yes -o ConnectTimeout=10' };
}
