/**
 * Files that can be made again: the indexes and the code cache. Each ends in a checksum of its content and of the
 * build that wrote it. One that is damaged, half written or another build's counts as absent.
 */
import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { BUILD_ID } from '../package-info.ts';

const CHECKSUM_BYTES = 4;

export function readDerived(file: string): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const content = bytes.subarray(0, -CHECKSUM_BYTES);
    return checksumOf(content).equals(bytes.subarray(-CHECKSUM_BYTES)) ? content : undefined;
  } catch {
    return undefined;
  }
}

export function saveDerived(file: string, content: Buffer): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // The old file is removed, since it may have lost its permissions.
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, Buffer.concat([content, checksumOf(content)]), { flag: 'wx' });
  } catch {
    // A cache that cannot be written only costs time.
  }
}

function checksumOf(content: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(content, crc32(BUILD_ID)));
  return checksum;
}
