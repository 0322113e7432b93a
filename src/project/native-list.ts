/** Our entries in a native folder are listed in its `.gitignore`, since a person's skills beside them must stay tracked. */
import fs from 'node:fs';
import path from 'node:path';
import { lstatIfThere, removeIfEmpty } from '../support/files.ts';
import { writeAtomically } from '../support/replace.ts';

const OPENING = '# skill-central: start of generated list';
const CLOSING = '# skill-central: end of generated list';
const BLOCK = new RegExp(`^${OPENING}\\r?\\n[^]*?^${CLOSING}\\r?\\n?`, 'm');

export function readNativeList(folder: string): Set<string> {
  const block = BLOCK.exec(readIgnoreFile(folder) ?? '')?.[0] ?? '';
  return new Set(block.match(/(?<=^\/)[a-z0-9-]+/gm));
}

export function writeNativeList(folder: string, names: readonly string[]): void {
  const before = readIgnoreFile(folder);
  if (before === undefined) return;
  const theirs = before.replace(BLOCK, '');
  const entries = [...(theirs === '' ? ['.gitignore'] : []), ...names].map((name) => `/${name}\n`);
  const after =
    names.length === 0 ? theirs : `${theirs.replace(/([^\n])$/, '$1\n')}${OPENING}\n${entries.join('')}${CLOSING}\n`;
  if (after === before) return;
  const file = path.join(folder, '.gitignore');
  if (after !== '') return writeAtomically(file, after);
  fs.unlinkSync(file);
  removeIfEmpty(folder);
}

/** Nothing if something other than a file stands there. */
function readIgnoreFile(folder: string): string | undefined {
  const file = path.join(folder, '.gitignore');
  const stats = lstatIfThere(file);
  if (!stats) return '';
  return stats.isFile() ? fs.readFileSync(file, 'utf8') : undefined;
}
