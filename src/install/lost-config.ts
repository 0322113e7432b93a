import { formatRequests } from '../project/lock/format-lock.ts';
import { type Project, shown } from '../project/project.ts';
import { isRecord } from '../support/collections.ts';
import { isRemnantOf } from '../support/disk/damage.ts';
import { readIfThere } from '../support/disk/files.ts';
import { SkillCentralError } from '../support/error.ts';
import { decodeLines } from '../support/text/decode.ts';
import { parseYaml } from '../support/text/yaml.ts';
import { contentsAt } from './history.ts';
import type { Transaction } from './transaction.ts';

/** A config that is missing, emptied or cut short is no request to remove its sources. */
export async function refuseLostConfig({ project, lock }: Transaction): Promise<void> {
  const sources = { ...lock.conflict?.theirs.sources, ...lock.ours.sources };
  const names = Object.keys(sources);
  if (names.length === 0) return;
  const file = shown(project, project.configFile);
  const bytes = readIfThere(project.configFile);
  const written = bytes && parseYaml({ text: decodeLines(bytes), file, code: 'BAD_CONFIG' });
  const hasSources = isRecord(written) && 'sources' in written;
  if (bytes && hasSources && !(await isCutShort(project, bytes, written.sources))) return;

  const state = !bytes ? 'is missing' : hasSources ? 'is cut short' : 'has no `sources`';
  const message = `${state}, but the lock has these:\n${formatRequests(sources)}`;
  const remove = `skill-central remove ${names.map((name) => `${name}/`).join(' ')}`;
  const hint = `restore it from git, or put those sources back in it; to be rid of them, run \`${remove}\``;
  throw new SkillCentralError('BAD_CONFIG', message, hint, { file });
}

/** It ends within a line, and either git has the rest or its last source has a name and nothing else. */
async function isCutShort(project: Project, bytes: Buffer, sources: unknown): Promise<boolean> {
  if (bytes.at(-1) === 10) return false;
  if (isRecord(sources) && Object.values(sources).at(-1) === null) return true;
  const [staged] = await contentsAt(project, project.configFile, [':0']);
  return staged !== undefined && isRemnantOf(bytes, staged);
}
