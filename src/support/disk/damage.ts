const DISK_BLOCK = 4096;
const NEWLINE = 10;

/**
 * Whether `now` is what a power cut or a failing disk leaves of `whole`: nothing, the same bytes with some zeroed, or a
 * start that breaks off at the end of a block or within a line. Deleting a file's last lines or words is an edit.
 */
export function isRemnantOf(now: Buffer, whole: Buffer): boolean {
  if (now.length > whole.length || now.equals(whole)) return false;
  if (!now.every((byte, at) => byte === whole[at] || byte === 0)) return false;
  if (now.length % DISK_BLOCK === 0 || !whole.subarray(0, now.length).equals(now)) return true;
  const lost = whole.toString('latin1', now.length).trimEnd();
  return now.at(-1) !== NEWLINE && !/^\r?\n/.test(lost) && lost.includes('\n');
}

/** What can be said without the whole file in hand. */
export function mayBeRemnant(bytes: Buffer): boolean {
  return bytes.length % DISK_BLOCK === 0 || bytes.at(-1) !== NEWLINE || bytes.includes(0);
}

/** No text has a run of zero bytes, in any encoding. */
export function hasZeroedBlock(bytes: Buffer): boolean {
  return bytes.includes('\0\0\0\0');
}
