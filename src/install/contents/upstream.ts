import { fromLockPath, type LockedSkill, type LockedSource } from '../../project/lock/lock.ts';
import { type SkillLocation, skillAt } from '../../skill/discovery/walk.ts';
import { integrityOf, type Manifest, manifestOf } from '../../skill/integrity.ts';
import { scanFiles } from '../../skill/scan/scan.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { listSkillFiles, readPortableFiles } from '../../skill/skill-files.ts';
import type { FileTree } from '../../skill/trees/file-tree.ts';
import { withCommit } from '../../sources/git/commit-tree.ts';
import { SkillCentralError } from '../../support/error.ts';
import type { Finding } from '../../support/finding.ts';
import type { Transaction } from '../transaction.ts';

/** A skill's files as its source has them. */
export interface Upstream {
  files: SkillFile[];
  manifest: Manifest;
  integrity: string;
  /** Warnings about symlinks and submodules that were left out. */
  findings: Finding[];
  /** What the scan found. */
  scanned: Finding[];
}

/** It runs as each skill arrives, while git goes on reading the next. */
type Scan = (files: SkillFile[]) => Finding[];

/** A skill's files as they are to be installed, with the patch applied, and what the scan found in them. */
export interface Content {
  files: SkillFile[];
  manifest: Manifest;
  findings: Finding[];
  patch?: Buffer | undefined;
}

export async function readUpstream(
  tree: FileTree,
  candidate: SkillLocation,
  omit: readonly string[] | undefined,
  scan: Scan,
): Promise<Upstream> {
  const label = candidate.packaging === 'file' ? '' : candidate.path;
  const listing = await listSkillFiles(tree, candidate, label, (path) => omit?.includes(path) === true);
  return { ...asUpstream(await readPortableFiles(listing), scan), findings: listing.findings };
}

export function asUpstream(files: SkillFile[], scan: Scan): Upstream {
  const manifest = manifestOf(files);
  return { files, manifest, integrity: integrityOf(manifest), findings: [], scanned: scan(files) };
}

/** The lock's content was scanned in full when it was added. */
export function blockingScan(id: string): Scan {
  return (files) => scanFiles(files, id, 'blocking');
}

/**
 * Reads skills of one source where the lock says they are, with neither discovery nor inference. The result is by id,
 * and leaves out a skill that is not there.
 */
export async function readLocked(
  transaction: Transaction,
  skills: readonly LockedSkill[],
): Promise<Map<string, Upstream>> {
  if (!skills[0]) return new Map();
  const { source, from } = skills[0];
  const remote = (await transaction.remotes())(from.request.git);
  return withCommit(remote, from, source, async (tree) => {
    // A skill's symlinks are read before its files, which would otherwise take a second fetch.
    tree.expect(skills.flatMap(({ locked }) => (locked.omit ? [] : fromLockPath(locked.path))));
    const read = skills.map(async ({ id, locked }): Promise<[string, Upstream][]> => {
      const found = skillAt(tree, fromLockPath(locked.path));
      const location = found && { ...found, lockedIntegrity: locked.integrity };
      return location ? [[id, await readUpstream(tree, location, locked.omit, blockingScan(id))]] : [];
    });
    return new Map((await Promise.all(read)).flat());
  });
}

export function verified(upstream: Upstream | undefined, name: string, id: string, source: LockedSource): Upstream {
  const expected = source.skills[id]?.integrity;
  if (upstream && upstream.integrity === expected) return upstream;
  const found = upstream?.integrity ?? 'no skill at that path';
  const message = `\`${id}\` from \`${name}\` fails its integrity check\n  the lock has ${expected}\n  commit ${source.commit.slice(0, 7)} has ${found}`;
  const hint = `the lock was edited or badly merged: restore it from git, or pin afresh with \`skill-central update ${name}\``;
  throw new SkillCentralError('INTEGRITY', message, hint);
}
