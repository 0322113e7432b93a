import { AsyncLocalStorage } from 'node:async_hooks';

/** Lets at most `most` tasks run at once. A task that another one starts shares that one's turn, or both could wait for ever. */
export function takingTurns(most: number): <T>(task: () => Promise<T>) => Promise<T> {
  const hasTurn = new AsyncLocalStorage<true>();
  const waiting: (() => void)[] = [];
  let free = most;
  return async (task) => {
    if (hasTurn.getStore()) return task();
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await hasTurn.run(true, task);
    } finally {
      const next = waiting.shift();
      if (next) next();
      else free++;
    }
  };
}
