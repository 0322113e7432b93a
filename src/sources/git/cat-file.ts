import type { Remote } from '../remote.ts';
import { GitFailure } from './errors.ts';
import { spawnGit } from './git.ts';
import type { Parser } from './output.ts';

/** One long-lived `git cat-file`. Its answer for an object that it lacks is `undefined`. */
export interface CatFile<T> {
  ask(oid: string): Promise<T | undefined>;
  close(): void;
}

export function openCatFile<T>({ context, folder }: Remote, mode: string, parser: Parser<T>): CatFile<T> {
  // Git answers in the order in which it is asked.
  const questions: { resolve: (answer: T | undefined) => void; reject: (error: unknown) => void }[] = [];
  let answered = 0;
  let failure: unknown;
  const onAnswer = (answer: T | undefined): void => {
    if (answered < questions.length) questions[answered++]?.resolve(answer);
  };
  const fail = (error: unknown): void => {
    failure ??= error;
    for (const { reject } of questions.splice(answered)) reject(failure);
  };
  const git = spawnGit(context, [`--git-dir=${folder}`, 'cat-file', mode], fail);
  git.stdout.on('data', parser(onAnswer));
  return {
    ask(oid) {
      if (failure) return Promise.reject(failure);
      git.stdin.write(`${oid}\n`);
      return new Promise((resolve, reject) => questions.push({ resolve, reject }));
    },
    close() {
      fail(new GitFailure('the reader is closed'));
      git.kill();
      // The pipes are closed without waiting for git to end, so that the next reader can open its own.
      for (const stream of git.stdio) stream?.destroy();
    },
  };
}
