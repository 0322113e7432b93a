/** Breaks text at spaces. A word that is too long, such as a path, stays whole, and so does a command to paste. */
export function wrap(text: string, width: number, indent = ''): string {
  const glued = text.replace(/`skill-central [^`]*`/g, (command) => command.replaceAll(' ', '\0'));
  const lines = glued.match(new RegExp(`\\S.{0,${Math.max(20, width - indent.length) - 1}}(?=\\s|$)|\\S+`, 'g')) ?? [];
  return lines.join(`\n${indent}`).replaceAll('\0', ' ');
}
