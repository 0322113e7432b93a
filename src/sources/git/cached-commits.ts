import fs from 'node:fs';
import path from 'node:path';
import { lstatIfThere, unlessMissing } from '../../support/disk/files.ts';
import type { Remote } from '../remote.ts';

/** The commits of a remote that this machine has fetched, the latest first. */
export function cachedCommits(remote: Remote): string[] {
  const folder = path.join(remote.folder, 'refs', 'pins');
  const fetchedAt = (commit: string): number => lstatIfThere(path.join(folder, commit))?.mtimeMs ?? 0;
  const commits = (unlessMissing(() => fs.readdirSync(folder)) ?? []).filter((name) => /^[0-9a-f]+$/.test(name));
  return commits.sort((a, b) => fetchedAt(b) - fetchedAt(a));
}
