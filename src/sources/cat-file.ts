import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { dismissGit, spawnGit } from './git.ts';
import { GitFailure } from './git-errors.ts';
import type { Parser } from './git-output.ts';
import type { Remote } from './remote.ts';

/** One long-lived `git cat-file`. It answers in the order asked, with nothing for an object that it lacks. */
export interface CatFile<T> {
  /** Starts the process ahead of the first question. */
  start(): void;
  ask(oids: readonly string[], onAnswer: (answer: T | undefined, position: number) => void): Promise<void>;
  close(): void;
}

interface Question<T> {
  size: number;
  answered: number;
  onAnswer(answer: T | undefined, position: number): void;
  resolve(): void;
  reject(error: unknown): void;
}

export function openCatFile<T>({ context, folder }: Remote, mode: string, parser: Parser<T>): CatFile<T> {
  const questions: Question<T>[] = [];
  let failure: unknown;
  const fail = (error: unknown): void => {
    failure ??= error;
    for (const question of questions.splice(0)) question.reject(failure);
  };
  const deliver = (answer: T | undefined): void => {
    const [question] = questions;
    question?.onAnswer(answer, question.answered++);
    if (question && question.answered === question.size) questions.shift()?.resolve();
  };
  let git: ChildProcessWithoutNullStreams | undefined;
  const start = (): void => {
    if (git || failure) return;
    git = spawnGit(context, [`--git-dir=${folder}`, 'cat-file', mode], fail);
    const parse = parser(deliver);
    git.stdout.on('data', (chunk: Buffer) => {
      parse(chunk);
      release(chunk);
    });
  };
  return {
    start,
    async ask(oids, onAnswer) {
      if (failure) throw failure;
      if (oids.length === 0) return;
      start();
      git?.stdin.write(`${oids.join('\n')}\n`);
      await new Promise<void>((resolve, reject) =>
        questions.push({ size: oids.length, answered: 0, onAnswer, resolve, reject }),
      );
    },
    close() {
      fail(new GitFailure('the reader is closed'));
      if (git) dismissGit(git);
    },
  };
}

/** Frees a chunk now, so that the next one reuses its memory. Before Node 21, only the collector can. */
function release(chunk: Buffer): void {
  const memory = chunk.buffer as { transfer?(length: number): unknown };
  if (chunk.length === chunk.buffer.byteLength) memory.transfer?.(0);
}
