/** Ways to replace a file or a folder so that a reader, a crash or a power cut sees the old one or the new. */
import fs from 'node:fs';
import path from 'node:path';
import stubborn from 'stubborn-fs';
import { lstatIfThere, removeTree, statIfThere, uniqueName } from './files.ts';

const RENAME_PATIENCE_MS = 2000;

export interface WriteOptions {
  /** Turn it off for a file that can be made again. */
  flush?: boolean;
  /** By default the file keeps its mode. Use `default` for a file that only we write, to repair its permissions. */
  mode?: 'kept' | 'default';
  /** The folder for the unfinished file; by default its own. */
  scratch?: string;
}

/** Windows refuses a rename while an editor or a virus scanner has a file open, so it is tried again. */
export function rename(from: string, to: string): void {
  stubborn.retry.renameSync({ timeout: RENAME_PATIENCE_MS })(from, to);
}

/** No package is used for this, since those that do it follow symlinks and take over Ctrl-C. */
export function writeAtomically(
  file: string,
  content: string | Uint8Array,
  { flush = true, mode: wanted = 'kept', scratch = path.dirname(file) }: WriteOptions = {},
): void {
  const temporary = path.join(scratch, `.${path.basename(file)}.${uniqueName()}.tmp`);
  const mode = wanted === 'kept' ? statIfThere(file)?.mode : undefined;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', mode, flush });
    // The umask applies to the mode of a new file.
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    rename(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/**
 * Puts a file or folder in place whole or, given no `build`, takes it away whole. The work is done in a hidden
 * folder beside it, which is sure to be on the same file system.
 */
export function replaceWhole(place: string, build: ((unfinished: string) => void) | undefined): void {
  const exists = lstatIfThere(place) !== undefined;
  if (!exists && !build) return;
  const scratch = path.join(path.dirname(place), '.skill-central.tmp');
  removeTree(scratch);
  fs.mkdirSync(scratch, { recursive: true });
  try {
    build?.(path.join(scratch, 'new'));
    if (exists) rename(place, path.join(scratch, 'old'));
    if (build) rename(path.join(scratch, 'new'), place);
  } finally {
    removeTree(scratch);
  }
}
