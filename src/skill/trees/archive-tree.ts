import { isUtf8 } from 'node:buffer';
import { buffer } from 'node:stream/consumers';
import { type Entry, fromBufferPromise, getFileNameLowLevel } from 'yauzl';
import { SkillCentralError } from '../../support/error.ts';
import { enforceLimit } from '../../support/limits.ts';
import { type FileTree, type ListedFile, listedTree } from './file-tree.ts';
import { isExecutable } from './folder-tree.ts';
import { assertSafePaths } from './safe-path.ts';

const SYMLINK_MODE = 0o120000;
const TYPE_BITS = 0o170000;
const UTF8_FLAG = 0x800;

/**
 * A zip file as a tree. Limits apply to the declared sizes, which yauzl holds each entry to.
 * With `dosNames`, a name that is not marked as UTF-8 is code page 437, as the format has it.
 */
export async function archiveTree(bytes: Buffer, file: string, dosNames: boolean): Promise<FileTree> {
  const refuse = (error: unknown): never => {
    if (error instanceof SkillCentralError) throw error;
    const message = `is not a usable zip archive: ${(error as Error).message}`;
    throw new SkillCentralError('BAD_SKILL', message, 'pack the skill again', { file });
  };
  try {
    const zip = await fromBufferPromise(bytes, { lazyEntries: true });
    const listing: (ListedFile & { entry: Entry; mode: number })[] = [];
    let unpackedBytes = 0;
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith('/') || entry.fileName.startsWith('__MACOSX/')) continue;
      const mode = entry.externalFileAttributes >>> 16;
      const kind = (mode & TYPE_BITS) === SYMLINK_MODE ? 'symlink' : 'file';
      listing.push({ path: (dosNames ? entry.fileName : nameOfEntry(entry)).replace(/^\.\//, ''), kind, entry, mode });
      unpackedBytes += entry.uncompressedSize;
      enforceLimit('skillFiles', listing.length, file);
      enforceLimit('skillBytes', unpackedBytes, file);
    }
    assertSafePaths(
      listing.map(({ path }) => path),
      file,
    );
    return listedTree(listing, async ({ entry, mode }, admit) => {
      admit(entry.uncompressedSize);
      return {
        bytes: await zip.openReadStreamPromise(entry).then(buffer).catch(refuse),
        executable: isExecutable(mode),
      };
    });
  } catch (error) {
    return refuse(error);
  }
}

/** macOS writes UTF-8 without marking it, and may store a letter and its accent apart. */
function nameOfEntry({ fileName, fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  const asUtf8 = getFileNameLowLevel(generalPurposeBitFlag | UTF8_FLAG, fileNameRaw, extraFields, false);
  return asUtf8 !== fileName && isUtf8(fileNameRaw) ? asUtf8.normalize('NFC') : fileName;
}
