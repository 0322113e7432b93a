import fs from 'node:fs';
import { onDisk } from '../support/disk/files.ts';
import type { SkillFile } from './skill.ts';
import { parentOf } from './trees/file-tree.ts';

/** Writes files with checked paths into a folder that does not hold them yet. */
export function writeSkillFiles(
  folder: string,
  files: readonly SkillFile[],
  onWritten?: (file: SkillFile, descriptor: number) => void,
): void {
  const made = new Set<string>();
  for (const file of files) {
    const parent = parentOf(file.path);
    if (!made.has(parent)) fs.mkdirSync(onDisk(folder, parent), { recursive: true });
    made.add(parent);
    const descriptor = fs.openSync(onDisk(folder, file.path), 'wx', file.executable ? 0o777 : 0o666);
    try {
      fs.writeFileSync(descriptor, file.bytes);
      onWritten?.(file, descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }
}
