import { createHash } from 'node:crypto';
import type { ListedFile } from '../../skill/trees/file-tree.ts';
import { LIMITS } from '../../support/limits.ts';

export interface Refs {
  head?: string | undefined;
  defaultBranch?: string | undefined;
  /** From a name to a commit. */
  branches: Map<string, string>;
  tags: Map<string, string>;
}

export interface GitFile extends ListedFile {
  oid: string;
  executable: boolean;
}

/** `ls-remote --symref`. An annotated tag is followed by a `^{}` line with its commit, which replaces it. */
export function parseRefs(output: string): Refs {
  const refs: Refs = { branches: new Map(), tags: new Map() };
  for (const line of output.split('\n')) {
    refs.defaultBranch ??= /^ref: refs\/heads\/(\S+)\tHEAD$/.exec(line)?.[1];
    const [, commit, kind, name] =
      /^([0-9a-f]{40}|[0-9a-f]{64})\t(?:HEAD|refs\/(heads|tags)\/([^\s^]+)(?:\^\{\})?)$/.exec(line) ?? [];
    if (!commit) continue;
    if (name) (kind === 'heads' ? refs.branches : refs.tags).set(name, commit);
    else refs.head = commit;
  }
  return refs;
}

/** `ls-tree -rtz`: the files, and the ids of the folders. */
export function parseTree(output: string): { files: GitFile[]; folderIds: string[] } {
  const files: GitFile[] = [];
  const folderIds: string[] = [];
  for (const record of output.split('\0')) {
    const [, mode, oid, path] = /^(\d{6}) \w+ ([0-9a-f]+)\t([^/].*)$/s.exec(record) ?? [];
    if (!oid || !path) continue;
    const kind = mode === '120000' ? 'symlink' : mode === '160000' ? 'submodule' : 'file';
    if (mode === '040000') folderIds.push(oid);
    else files.push({ path, kind, oid, executable: mode === '100755' });
  }
  return { files, folderIds };
}

/** Reads a stream of answers, however it is cut into chunks. */
export type Parser<T> = (onAnswer: (answer: T | undefined) => void) => (chunk: Buffer) => void;

/** `cat-file --batch-check`. */
export const sizeParser: Parser<number> = (onAnswer) => {
  let rest = '';
  return (chunk) => {
    const lines = (rest + chunk.toString('latin1')).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) onAnswer(sizeIn(line));
  };
};

/** `cat-file --batch`. An object that is damaged, or past the size limit for a file, counts as missing. */
export const contentParser: Parser<Buffer> = (onAnswer) => {
  let header = '';
  /** The current object and its closing newline. */
  let body: Buffer | undefined;
  let filled = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length; ) {
      if (body) {
        const copied = chunk.copy(body, filled, at);
        filled += copied;
        at += copied;
        if (filled < body.length) return;
        onAnswer(ifIntact(header, body.subarray(0, -1)));
        [header, body] = ['', undefined];
        continue;
      }
      const newline = chunk.indexOf(10, at);
      header += chunk.toString('latin1', at, newline === -1 ? chunk.length : newline);
      if (newline === -1) return;
      at = newline + 1;
      const size = sizeIn(header);
      if (size === undefined || size > LIMITS.file.most) {
        header = '';
        onAnswer(undefined);
      } else [body, filled] = [Buffer.allocUnsafe(size + 1), 0];
    }
  };
};

/** Git checks an object against its id when it arrives, but not when it is read. */
function ifIntact(header: string, content: Buffer): Buffer | undefined {
  const [oid = '', type] = header.split(' ');
  const hash = createHash(oid.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`${type} ${content.length}\0`).update(content).digest('hex') === oid ? content : undefined;
}

function sizeIn(header: string): number | undefined {
  const size = /^[0-9a-f]+ \w+ (\d+)$/.exec(header)?.[1];
  return size === undefined ? undefined : Number(size);
}
