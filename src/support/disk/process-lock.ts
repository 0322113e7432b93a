/**
 * A lock between processes that frees itself when its owner dies.
 *
 *     <lock>/<machine>.<pid>-<random>      the owner's file, which holds its purpose and is touched while it works
 *
 * The folder arrives by a rename, already holding that file, and a rename fails on a folder that is not
 * empty. A dead owner's file is removed by its own name, so two waiting processes cannot evict each other.
 * Lock libraries only wait for a timestamp to age, which is slow after a kill and races on takeover.
 */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Context } from '../context.ts';
import { hasCode, SkillCentralError, unlessFails } from '../error.ts';
import {
  listIfThere,
  lstatIfThere,
  readIfThere,
  removeIfEmpty,
  removeTree,
  uniqueName,
  unlessMissing,
} from './files.ts';

const HEARTBEAT_MS = 2000;
/** An owner whose file goes untouched for this long counts as dead. On this machine, that matters only if its process id was reused. */
const SILENCE_MS = { elsewhere: 30_000, here: 5 * 60_000 };
const PATIENCE_MS = 10 * 60_000;

export interface HeldLock {
  /** The purpose of the last owner, if it died holding the lock. */
  unfinished: string | undefined;
  /** Throws if another process took the owner for dead, as it may after a long suspension. */
  assertHeld: () => void;
}

export async function withProcessLock<T>(
  lock: string,
  context: Context,
  work: (held: HeldLock) => Promise<T>,
  purpose = '',
): Promise<T> {
  const owner = `${machineName()}.${uniqueName()}`;
  const unfinished = await acquire(lock, owner, purpose, context);
  const file = path.join(lock, owner);
  const heartbeat = setInterval(() => fs.utimes(file, new Date(), new Date(), () => {}), HEARTBEAT_MS);
  try {
    const assertHeld = (): void => {
      if (fs.existsSync(file)) return;
      throw new SkillCentralError('BUSY', 'another process took this lock over', 'run the command again', {
        file: lock,
      });
    };
    return await work({ unfinished, assertHeld });
  } finally {
    clearInterval(heartbeat);
    unlessMissing(() => fs.unlinkSync(file));
    removeIfEmpty(lock);
  }
}

async function acquire(
  lock: string,
  owner: string,
  purpose: string,
  { reporter, signal }: Context,
): Promise<string | undefined> {
  const deadline = Date.now() + PATIENCE_MS;
  let unfinished: string | undefined;
  for (let attempt = 1; !tryToTake(lock, owner, purpose); attempt++) {
    signal?.throwIfAborted();
    const [evicted] = evictDeadOwners(lock);
    if (evicted !== undefined) {
      unfinished = evicted;
      continue;
    }
    if (attempt === 100) reporter.note('Waiting for another skill-central process');
    if (Date.now() > deadline) {
      const hint = 'wait for it to finish, or end it';
      throw new SkillCentralError('BUSY', 'another process has held this lock for ten minutes', hint, { file: lock });
    }
    await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 20));
  }
  return unfinished;
}

function tryToTake(lock: string, owner: string, purpose: string): boolean {
  const claim = `${lock}.${owner}`;
  try {
    fs.mkdirSync(claim, { recursive: true });
    fs.writeFileSync(path.join(claim, owner), purpose);
    fs.renameSync(claim, lock);
    return true;
  } catch (error) {
    if (fs.existsSync(claim)) removeTree(claim);
    const takenOnWindows = process.platform === 'win32' && hasCode(error, 'EPERM');
    if (takenOnWindows || hasCode(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT')) return false;
    throw error;
  }
}

/** Returns the purposes of the owners that it evicts. */
function evictDeadOwners(lock: string): string[] {
  const dead = listIfThere(lock).filter((owner) => isDead(lock, owner));
  const purposes = dead.map((owner) => purposeIn(path.join(lock, owner)));
  for (const owner of dead) removeTree(path.join(lock, owner));
  removeIfEmpty(lock);
  return purposes;
}

function purposeIn(file: string): string {
  return unlessFails(() => (lstatIfThere(file)?.isFile() ? fs.readFileSync(file, 'utf8') : '')) ?? '';
}

function isDead(lock: string, owner: string): boolean {
  const stats = lstatIfThere(path.join(lock, owner));
  if (!stats) return false;
  const [, machine, pid] = /^(.+)\.(\d+)-\w+$/.exec(owner) ?? [];
  const isHere = machine === machineName();
  if (!pid || Date.now() - stats.mtimeMs > SILENCE_MS[isHere ? 'here' : 'elsewhere']) return true;
  if (!isHere) return false;
  try {
    process.kill(Number(pid), 0);
    // In a container with no init, a killed process stays a zombie.
    return /\) Z /.test(readIfThere(`/proc/${pid}/stat`)?.toString() ?? '');
  } catch (error) {
    return !hasCode(error, 'EPERM');
  }
}

/** Containers can share a host name and a volume, yet not see each other's processes. */
function machineName(): string {
  const namespace = unlessMissing(() => fs.readlinkSync('/proc/self/ns/pid')) ?? '';
  return `${os.hostname().slice(0, 40)}${namespace}`.replace(/\W/g, '');
}
