/** One argument of a command that a person will paste: for sh, zsh and fish, or for PowerShell on Windows. */
export function shellWord(word: string): string {
  if (process.platform === 'win32') return /^[\w./\\:-]+$/.test(word) ? word : `'${word.replace(/['‘-‛]/g, '$&$&')}'`;
  // Fish reads a backslash even within single quotes, so it goes outside them too.
  return /^(?![#=])[\p{L}\p{N}_@%+=:,./#-]+$/u.test(word) ? word : `'${word.replace(/['\\]/g, "'\\$&'")}'`;
}
