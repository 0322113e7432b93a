const DISK_BLOCK = 4096;
const NEWLINES = [10, 13];

/**
 * Whether `now` is what a power cut or a failing disk leaves of `whole`: nothing, a start that breaks off within a
 * line or at the end of a block, or the same bytes with some zeroed. Deleting a file's last lines is an edit.
 */
export function isRemnantOf(now: Buffer, whole: Buffer): boolean {
  if (now.length > whole.length || now.equals(whole)) return false;
  if (!now.every((byte, at) => byte === whole[at] || byte === 0)) return false;
  const endsLine = now.at(-1) === 10 || NEWLINES.includes(whole[now.length] as number);
  return !endsLine || now.length % DISK_BLOCK === 0 || !whole.subarray(0, now.length).equals(now);
}

/** No text has a run of zero bytes, in any encoding. */
export function hasZeroedBlock(bytes: Buffer): boolean {
  return bytes.includes('\0\0\0\0');
}
