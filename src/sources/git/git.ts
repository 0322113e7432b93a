/** The one module that runs git. simple-git talks to remotes; local plumbing is spawned, to stream exact bytes. */
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Context } from '../../support/context.ts';
import { hasCode } from '../../support/error.ts';
import { takingTurns } from '../../support/turns.ts';
import { GitFailure, gitIsMissing } from './errors.ts';
import { watchGit } from './watch.ts';

/** A git hook exports these, and they would point our commands at the user's own repository. */
const LOCATES_A_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|CONFIG|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH|REPLACE_REF_BASE)$/i;
/** Long enough for a credential helper or an ssh agent to sign in. */
const SILENCE_LIMIT_SECONDS = 60;
/** Each call holds three open files, of which a process may have as few as 256. */
const inTurn = takingTurns(24);

export interface RemoteCall {
  cwd: string;
  /** Git's own options, which choose the repository and the config. */
  options: string[];
  args: string[];
  input?: string | undefined;
  /** Any URL may, since `insteadOf` can rewrite it. */
  mayUseSsh: boolean;
  onProgress: (state: string) => void;
  /** How many bytes have arrived, for a call in which git does not say. */
  received?: (() => number) | undefined;
}

/** simple-git ends only git itself, and gives the process to none but its own plugins. */
interface WithPlugins {
  _plugins: {
    append(type: 'spawn.after', action: (_: void, task: { spawned: ChildProcessWithoutNullStreams }) => void): void;
  };
}

export function runRemoteGit(context: Context, call: RemoteCall): Promise<{ stdout: string; stderr: string }> {
  return inTurn(async () => {
    const { simpleGit } = await import('simple-git');
    const env = { ...environment(context), ...(await withoutPrompts(context, call)) };
    const { signal, interactive } = context;
    const patience = interactive ? Infinity : Number(env.SKILL_CENTRAL_GIT_TIMEOUT) || SILENCE_LIMIT_SECONDS;
    let stderr = '';
    let timedOut = false;
    const git = simpleGit({
      baseDir: call.cwd,
      // simple-git would strip the user's own set-up: tokens, ssh commands, URL rewrites.
      allowEnvironment: Object.keys(env),
      allowConfig: ['*'],
      unsafe: { allowUnsafeConfigEnvCount: true, allowUnsafeConfigPaths: true },
      // Its timer for `onExit` is never cancelled, and would keep the process alive.
      completion: { onClose: true, onExit: false },
      input: () => call.input,
      progress: ({ stage, progress }) => call.onProgress(`${stage.replace('remote:', 'counting')} ${progress}%`),
      errors(error, result) {
        stderr = Buffer.concat(result.stdErr).toString();
        return error ?? (result.exitCode === 0 ? undefined : new Error(stderr));
      },
    });
    (git as unknown as WithPlugins)._plugins.append('spawn.after', (_, { spawned }) =>
      watchGit(spawned, { signal, patience, isReceiving: followDownload(call), onTimeOut: () => (timedOut = true) }),
    );
    try {
      signal?.throwIfAborted();
      return { stdout: await git.env(env).raw([...call.options, ...call.args]), stderr };
    } catch (error) {
      signal?.throwIfAborted();
      const { message } = error as Error;
      if (/spawn git ENOENT/.test(message)) throw gitIsMissing();
      throw new GitFailure(
        timedOut
          ? `timed out: no answer for ${patience} s from the server, ssh or a credential helper`
          : stderr || message,
      );
    }
  });
}

function followDownload({ received, onProgress }: RemoteCall): () => boolean {
  let seen = 0;
  return () => {
    const bytes = received?.() ?? 0;
    if (bytes <= seen) return false;
    seen = bytes;
    onProgress(`receiving ${(bytes / 2 ** 20).toFixed(1)} MB`);
    return true;
  };
}

/** Starts git on a cached repository. `onFailure` hears of every end but a clean one. */
export function spawnGit(
  context: Context,
  args: string[],
  onFailure: (error: unknown) => void,
): ChildProcessWithoutNullStreams {
  // A signal of its own, since Node warns when one has many listeners.
  const signal = context.signal && AbortSignal.any([context.signal]);
  const child = spawn('git', args, { env: environment(context), signal, windowsHide: true });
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

/** With nobody to answer, a prompt must fail at once. An ssh command or a program that answers for the user is left alone. */
async function withoutPrompts(context: Context, { mayUseSsh, options }: RemoteCall): Promise<Record<string, string>> {
  if (context.interactive) return {};
  const quiet = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' };
  const { GIT_SSH_COMMAND, GIT_SSH, SSH_ASKPASS_REQUIRE } = context.env;
  if (!mayUseSsh || GIT_SSH_COMMAND || GIT_SSH || SSH_ASKPASS_REQUIRE === 'force') return quiet;
  const configured = await runLocalGit(context, [...options, 'config', '--default=', '--get', 'core.sshCommand']);
  return configured.trim() ? quiet : { ...quiet, GIT_SSH_COMMAND: 'ssh -o BatchMode=yes' };
}
