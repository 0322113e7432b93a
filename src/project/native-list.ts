/** Our entries in a native folder are listed in its `.gitignore`, since a person's skills beside them must stay tracked. */
import fs from 'node:fs';
import path from 'node:path';
import { CANNOT_READ, lstatIfThere } from '../support/disk/files.ts';
import { writeAtomically } from '../support/disk/replace.ts';
import { hasCode, SkillCentralError } from '../support/error.ts';

const OPENING = '# skill-central: start of generated list';
const CLOSING = '# skill-central: end of generated list';
const OWN_NAME = '/.gitignore';

export function readNativeList(folder: string): Set<string> {
  return new Set(divide(readIgnoreFile(folder) ?? '').ours.match(/(?<=^\/)[a-z0-9-]+(?=\r?\n)/gm));
}

export function writeNativeList(folder: string, names: readonly string[]): void {
  const before = readIgnoreFile(folder);
  if (before === undefined) return;
  const { theirs } = divide(before);
  const lines = [OPENING, ...(theirs === '' ? [OWN_NAME] : []), ...names.map((name) => `/${name}`), CLOSING];
  const after = names.length === 0 ? theirs : `${theirs.replace(/([^\n])$/, '$1\n')}${lines.join('\n')}\n`;
  // Git on Windows may have changed the line ends of a file that a person commits.
  if (after.replaceAll('\r', '') === before.replaceAll('\r', '')) return;
  const file = path.join(folder, '.gitignore');
  if (after === '') fs.unlinkSync(file);
  else writeAtomically(file, after);
}

/** Splits the file into our lines and the user's. Ours are the entries next to either marker, in case the other is lost. */
function divide(text: string): { ours: string; theirs: string } {
  const lines: string[] = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  // A line that a power cut has put zeros in is of no use to anyone.
  const isOurs = lines.map((line) => line.includes('\0'));
  for (const [at, line] of lines.entries()) {
    const isCut = !line.endsWith('\n');
    const marks = (marker: string): boolean => (isCut ? marker.startsWith(line) : line.trimEnd() === marker);
    const step = marks(OPENING) ? 1 : marks(CLOSING) ? -1 : 0;
    if (step === 0) continue;
    isOurs[at] = true;
    for (let next = at + step; isEntry(lines[next] ?? ''); next += step) isOurs[next] = true;
  }
  return {
    ours: lines.filter((_, at) => isOurs[at]).join(''),
    theirs: lines.filter((_, at) => !isOurs[at]).join(''),
  };
}

function isEntry(line: string): boolean {
  const name = line.trimEnd();
  return /^\/[a-z0-9-]+$/.test(name) || (name !== '' && OWN_NAME.startsWith(name));
}

/** Nothing if something other than a file stands there. */
function readIgnoreFile(folder: string): string | undefined {
  const file = path.join(folder, '.gitignore');
  const stats = lstatIfThere(file);
  if (!stats) return '';
  try {
    return stats.isFile() ? fs.readFileSync(file, 'utf8') : undefined;
  } catch (error) {
    if (!hasCode(error, ...CANNOT_READ)) throw error;
    const hint = 'make it readable, or delete it if no line in it is yours; then run `skill-central install`';
    throw new SkillCentralError('SYSTEM', 'cannot be read', hint, { file });
  }
}
