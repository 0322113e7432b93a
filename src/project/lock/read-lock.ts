import validateLock from '../../../schemas/lock.schema.json?validator';
import { isRecord } from '../../support/collections.ts';
import { hasCode, SkillCentralError } from '../../support/error.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { conform } from '../../support/text/schema.ts';
import { lineAt } from '../../support/text/wording.ts';
import { lineOfPath, parseYaml, type YamlFile } from '../../support/text/yaml.ts';
import { type Project, shown } from '../project.ts';
import { readProjectFile } from '../reach.ts';
import { firstConflictLine, splitConflict } from './conflict-markers.ts';
import { LOCK_HEADER, LOCK_TRAILER, LOCKFILE_VERSION, type Lock } from './lock.ts';

/** A lock as it lies on disk. After a merge conflict it has two sides. */
export interface LockOnDisk {
  ours: Lock;
  conflict?: { theirs: Lock; error: SkillCentralError };
}

const RESTORE = 'restore it from git; without a lock, `install` pins every source afresh';

export function readLock(project: Project): Lock {
  const { ours, conflict } = readLockSides(project);
  if (conflict) throw conflict.error;
  return ours;
}

export function readLockSides(project: Project): LockOnDisk {
  const bytes = readProjectFile(project, project.lockFile);
  if (!bytes) return { ours: { lockfileVersion: LOCKFILE_VERSION, sources: {} } };
  return parseLockSides(decodeLines(bytes), shown(project, project.lockFile));
}

export function parseLockSides(text: string, file: string): LockOnDisk {
  const line = firstConflictLine(text);
  if (line === undefined) return { ours: parseLock(text, file) };
  const sides = splitConflict(text, 'blank');
  if (!sides)
    throw new SkillCentralError('BAD_LOCK', 'has conflict markers that do not pair up', RESTORE, { file, line });
  const hint = 'run `skill-central install --no-frozen` to merge both sides';
  const error = new SkillCentralError('LOCK_CONFLICT', 'has a merge conflict', hint, { file, line });
  return { ours: parseLock(sides[0], file), conflict: { theirs: parseLock(sides[1], file), error } };
}

function parseLock(text: string, file: string): Lock {
  if (text.trim() === '' || (text.startsWith(LOCK_HEADER) && !text.includes(LOCK_TRAILER))) {
    throw new SkillCentralError('BAD_LOCK', 'is cut short', RESTORE, {
      file,
      line: lineAt(text, text.trimEnd().length),
    });
  }
  const origin: YamlFile = { text, file, code: 'BAD_LOCK' };
  const value = withRestoreHint(() => parseYaml(origin));
  if (isRecord(value) && Number(value.lockfileVersion) > LOCKFILE_VERSION) {
    const message = `has \`lockfileVersion: ${Number(value.lockfileVersion)}\`, but this skill-central reads ${LOCKFILE_VERSION}`;
    const place = { file, line: lineOfPath(text, ['lockfileVersion']) };
    throw new SkillCentralError('BAD_LOCK', message, 'upgrade skill-central', place);
  }
  return withRestoreHint(() => conform<Lock>(validateLock, value, origin));
}

/** Nobody writes a lock by hand, so the way out is never to mend its syntax. */
function withRestoreHint<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw hasCode(error, 'BAD_LOCK') ? Object.assign(error as SkillCentralError, { hint: RESTORE }) : error;
  }
}
