import picomatch from 'picomatch/posix';
import { type FileTree, joinPath } from '../../skill/trees/file-tree.ts';
import { readTextIfThere } from '../../skill/trees/read-text.ts';
import { isBinary } from '../../support/text/decode.ts';

const GITS_GLOBS = { dot: true, nobrace: true, noextglob: true, nonegate: true };

export function withLf(bytes: Buffer): Buffer {
  return isBinary(bytes) ? bytes : Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

/** A file's bytes as git checks them out, by `.gitattributes` and else by `core.autocrlf`. */
export async function asCheckedOut(tree: FileTree, path: string, bytes: Buffer, autocrlf: boolean): Promise<Buffer> {
  const attributes = await attributesOf(tree, path);
  const text = attributes.findLast((one) => /^(-?text|text=auto|binary)$/.test(one));
  const eol = attributes.findLast((one) => one.startsWith('eol='));
  const isText = text === 'text' || (text !== '-text' && text !== 'binary' && !isBinary(bytes) && !bytes.includes(13));
  if (!isText || !(eol ? eol === 'eol=crlf' : autocrlf)) return bytes;
  return Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1');
}

/** From the outermost file to the innermost, so that a later attribute beats an earlier. */
async function attributesOf(tree: FileTree, path: string): Promise<string[]> {
  const names = path.split('/');
  const found: string[] = [];
  for (const depth of names.keys()) {
    const file = joinPath(names.slice(0, depth).join('/'), '.gitattributes');
    for (const line of (await readTextIfThere(tree, file))?.split('\n') ?? []) {
      const [pattern = '', ...attributes] = line.trim().split(/\s+/);
      if (pattern.startsWith('#') || attributes.length === 0) continue;
      const glob = pattern.includes('/') ? pattern.replace(/^\/(?=.)/, '') : `**/${pattern}`;
      if (picomatch(glob, GITS_GLOBS)(names.slice(depth).join('/'))) found.push(...attributes);
    }
  }
  return found;
}
