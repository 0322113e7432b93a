/** A patch's first line says which upstream files it was made on. `git apply` passes over it. */
import type { Origin } from '../../project/lock/lock.ts';
import { isRecord } from '../../support/collections.ts';
import { unlessFails } from '../../support/error.ts';

const OPENING = '# Made on ';

export function withHeader({ commit, path, omit, integrity }: Origin, diff: Buffer): Buffer {
  const header = JSON.stringify({ commit, path, omit: omit?.length ? omit : undefined, integrity });
  return Buffer.concat([Buffer.from(`${OPENING}${header}\n`), diff]);
}

/** Nothing for a patch with no such line, which was made on whatever its lock pins. */
export function madeOn(patch: Buffer): Origin | undefined {
  if (patch.toString('latin1', 0, OPENING.length) !== OPENING) return undefined;
  const header = unlessFails((): unknown => JSON.parse(patch.toString('utf8', OPENING.length, patch.indexOf('\n'))));
  return isOrigin(header) ? header : undefined;
}

function isOrigin(value: unknown): value is Origin {
  if (!isRecord(value) || !Object.keys(value).every((key) => /^(commit|path|omit|integrity)$/.test(key))) return false;
  const { commit, path, integrity, omit = [] } = value;
  const isText = Array.isArray(omit) && [commit, path, integrity, ...omit].every((one) => typeof one === 'string');
  return isText && /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(commit as string);
}
