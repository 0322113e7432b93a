import { enforceLimit } from '../../support/limits.ts';
import { decodeLines } from '../../support/text/decode.ts';
import type { FileTree } from './file-tree.ts';

/** A small text file of a tree, such as an index or a config, if it is there. */
export async function readTextIfThere(tree: FileTree, path: string): Promise<string | undefined> {
  if (tree.kindOf(path) !== 'file') return undefined;
  return decodeLines((await tree.read(path, (size) => enforceLimit('mainFile', size, path))).bytes);
}
