import { SkillCentralError } from '../../support/error.ts';

export interface Page<T> {
  items: T[];
  more: { nextCursor?: string };
}

export function pageOf<T>(all: readonly T[], cursor: string | undefined, size: number): Page<T> {
  if (cursor !== undefined && !/^\d{1,9}$/.test(cursor))
    throw new SkillCentralError('BAD_ARGUMENTS', 'the cursor is not valid', 'list again from the start');
  const start = Number(cursor ?? 0);
  return {
    items: all.slice(start, start + size),
    more: start + size < all.length ? { nextCursor: String(start + size) } : {},
  };
}
