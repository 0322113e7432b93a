const DISK_BLOCK = 4096;
const NEWLINE = 10;

/**
 * Whether `bytes` is what a power cut or a failing disk leaves of `whole`: nothing, the same bytes with some zeroed, or a
 * start that breaks off at the end of a block or within a line. Deleting a file's last lines or words is an edit.
 */
export function isRemnantOf(bytes: Buffer, whole: Buffer): boolean {
  if (bytes.length > whole.length || bytes.equals(whole)) return false;
  if (!bytes.every((byte, at) => byte === whole[at] || byte === 0)) return false;
  if (bytes.length % DISK_BLOCK === 0 || !whole.subarray(0, bytes.length).equals(bytes)) return true;
  const lost = whole.toString('latin1', bytes.length).trimEnd();
  return bytes.at(-1) !== NEWLINE && !/^\r?\n/.test(lost) && lost.includes('\n');
}

/** Whether `isRemnantOf` could be true. It saves fetching the whole file when it cannot. */
export function mayBeRemnant(bytes: Buffer): boolean {
  return bytes.length % DISK_BLOCK === 0 || bytes.at(-1) !== NEWLINE || bytes.includes(0);
}

/** No text has a run of zero bytes, in any encoding. */
export function hasZeroedBlock(bytes: Buffer): boolean {
  return bytes.includes('\0\0\0\0');
}
