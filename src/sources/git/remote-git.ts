/** Runs the git commands that talk to a remote, through simple-git. */
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Context } from '../../support/context.ts';
import { takingTurns } from '../../support/turns.ts';
import { GitFailure, gitIsMissing } from './errors.ts';
import { gitEnvironment, runLocalGit } from './git.ts';
import { watchGit } from './watch.ts';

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
  /** True of any URL, since `insteadOf` can rewrite one to use ssh. */
  mayUseSsh: boolean;
  onProgress: (state: string) => void;
  /** How many bytes have arrived, for a call in which git prints no progress. */
  received?: (() => number) | undefined;
}

/** Only a plugin is given the child process, which `watchGit` needs in order to end git's helpers too. */
interface WithPlugins {
  _plugins: {
    append(type: 'spawn.after', action: (_: void, task: { spawned: ChildProcessWithoutNullStreams }) => void): void;
  };
}

export function runRemoteGit(context: Context, call: RemoteCall): Promise<{ stdout: string; stderr: string }> {
  return inTurn(async () => {
    const { simpleGit } = await import('simple-git');
    const env = { ...gitEnvironment(context), ...(await withoutPrompts(context, call)) };
    const { signal, interactive } = context;
    const silenceLimit = interactive ? Infinity : Number(env.SKILL_CENTRAL_GIT_TIMEOUT) || SILENCE_LIMIT_SECONDS;
    let stderr = '';
    let timedOut = false;
    const git = simpleGit({
      baseDir: call.cwd,
      // simple-git would strip the user's own set-up: tokens, ssh commands, URL rewrites.
      allowEnvironment: Object.keys(env),
      allowConfig: ['*'],
      unsafe: { allowUnsafeConfigEnvCount: true, allowUnsafeConfigPaths: true },
      // simple-git's timer for `onExit` is never cancelled, and would keep the process alive.
      completion: { onClose: true, onExit: false },
      input: () => call.input,
      progress: ({ stage, progress }) => call.onProgress(`${stage.replace('remote:', 'counting')} ${progress}%`),
      errors(error, result) {
        stderr = Buffer.concat(result.stdErr).toString();
        return error ?? (result.exitCode === 0 ? undefined : new Error(stderr));
      },
    });
    (git as unknown as WithPlugins)._plugins.append('spawn.after', (_, { spawned }) =>
      watchGit(spawned, {
        signal,
        silenceLimit,
        isReceiving: followDownload(call),
        onTimeOut: () => (timedOut = true),
      }),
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
          ? `timed out: no answer for ${silenceLimit} s from the server, ssh or a credential helper`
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

/** With nobody to answer, a prompt must fail at once. An ssh command or a program that answers for the user is left alone. */
async function withoutPrompts(context: Context, { mayUseSsh, options }: RemoteCall): Promise<Record<string, string>> {
  if (context.interactive) return {};
  const quiet = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never' };
  const { GIT_SSH_COMMAND, GIT_SSH, SSH_ASKPASS_REQUIRE } = context.env;
  if (!mayUseSsh || GIT_SSH_COMMAND || GIT_SSH || SSH_ASKPASS_REQUIRE === 'force') return quiet;
  const configured = await runLocalGit(context, [...options, 'config', '--default=', '--get', 'core.sshCommand']);
  return configured.trim() ? quiet : { ...quiet, GIT_SSH_COMMAND: 'ssh -o BatchMode=yes' };
}
