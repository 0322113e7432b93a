import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Text as the WHATWG standard decodes it: a byte order mark picks the encoding, else UTF-8. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** The same text whichever system saved it. */
export function decodeLines(bytes: Uint8Array): string {
  return decode(bytes).replace(/\r\n?/g, '\n');
}

/** As git tells them apart: text has no zero byte. */
export function isBinary(bytes: Uint8Array | undefined): boolean {
  return bytes?.includes(0) === true;
}
