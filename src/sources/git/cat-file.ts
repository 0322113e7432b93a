import type { Remote } from '../remote.ts';
import { GitFailure } from './errors.ts';
import { keepAlive, spawnGit } from './git.ts';
import type { Parser } from './output.ts';

/**
 * One long-lived `git cat-file`. It answers in the order asked, with nothing for an object that it lacks. We wait for it
 * only while a question is open; if we exit, the end of its input stops it.
 */
export interface CatFile<T> {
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
  const git = spawnGit(context, [`--git-dir=${folder}`, 'cat-file', mode], fail);
  keepAlive(git, false);
  const parse = parser((answer) => {
    const [question] = questions;
    question?.onAnswer(answer, question.answered++);
    if (question && question.answered === question.size) questions.shift()?.resolve();
  });
  git.stdout.on('data', (chunk: Buffer) => {
    parse(chunk);
    release(chunk);
  });
  return {
    async ask(oids, onAnswer) {
      if (failure) throw failure;
      if (oids.length === 0) return;
      git.stdin.write(`${oids.join('\n')}\n`);
      keepAlive(git, true);
      await new Promise<void>((resolve, reject) =>
        questions.push({ size: oids.length, answered: 0, onAnswer, resolve, reject }),
      ).finally(() => keepAlive(git, questions.length > 0));
    },
    close() {
      fail(new GitFailure('the reader is closed'));
      git.kill();
      // At once, so that the next reader can have these open files.
      for (const stream of git.stdio) stream?.destroy();
    },
  };
}

/** Frees a chunk now, so that the next one reuses its memory. Before Node 21, only the collector can. */
function release(chunk: Buffer): void {
  const memory = chunk.buffer as { transfer?(length: number): unknown };
  if (chunk.length === chunk.buffer.byteLength) memory.transfer?.(0);
}
