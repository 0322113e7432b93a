export function sha256(content: string | Uint8Array): string {
  // `crypto` is loaded on first use, since that takes a tenth of a short command and most commands hash nothing.
  return process.getBuiltinModule('node:crypto').hash('sha256', content);
}
