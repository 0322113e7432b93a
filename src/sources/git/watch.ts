import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { endProcessTree } from '../../support/process-tree.ts';

const LOOK_EVERY_MS = 200;
/** An ssh that outlives git, as a shared connection does, keeps stderr open. */
const STDERR_LINGERS_MS = 500;

export interface Watch {
  signal: AbortSignal | undefined;
  /** The seconds of silence that git is allowed. */
  silenceLimit: number;
  /** Whether more has arrived since it was last asked, for a call in which git prints no progress. */
  isReceiving: () => boolean;
  onTimeOut: () => void;
}

/** Ends a git that is interrupted or silent for too long. Git would leave its helpers running, so they are ended too. */
export function watchGit(git: ChildProcessWithoutNullStreams, watch: Watch): void {
  const interruption = AbortSignal.any(watch.signal ? [watch.signal] : []);
  let heard = performance.now();
  const hear = (): void => {
    heard = performance.now();
  };
  const timer = setInterval(() => {
    if (watch.isReceiving()) hear();
    if (performance.now() - heard < watch.silenceLimit * 1000) return;
    watch.onTimeOut();
    end();
  }, LOOK_EVERY_MS);
  const stopWatching = (): void => {
    clearInterval(timer);
    interruption.removeEventListener('abort', end);
  };
  const end = (): void => {
    stopWatching();
    if (git.pid !== undefined) endProcessTree(git.pid);
  };
  interruption.addEventListener('abort', end);
  git.once('exit', stopWatching).once('error', stopWatching);
  git.stderr.on('data', hear);
  git.stdout.on('data', hear).once('close', () => setTimeout(() => git.stderr.destroy(), STDERR_LINGERS_MS).unref());
}
