import { isUtf8 } from 'node:buffer';
import { unescape } from 'node:querystring';
import { lookup } from 'mrmime';
import { isAtOrBelow, joinPath, type TreeEntry } from '../../skill/trees/file-tree.ts';
import { unique } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import { isBinary } from '../../support/text/decode.ts';
import { type Catalog, type CatalogEntry, winnerOf } from '../catalog.ts';
import { type AcceptsSkillMd, deliver, resourceUri } from './deliver.ts';

export type Resource = { uri: string; mimeType: string } & ({ text: string } | { blob: string });

export interface ResourceAddress {
  entry: CatalogEntry;
  path: string;
}

/** mrmime lacks these, or takes `.ts` for video. */
const SOURCE_TYPES = new Map([
  ['ts', 'text/typescript'],
  ['mts', 'text/typescript'],
  ['py', 'text/x-python'],
  ['sh', 'text/x-shellscript'],
  ['rs', 'text/x-rust'],
]);

/** A path is only ever looked up among the skill's listed files, so `..` finds nothing, however it is encoded. */
export function addressOf(catalog: Catalog, uri: string): ResourceAddress {
  const [, id = '', written = ''] = /^(?:skill:\/\/|resource:\/\/skillz\/)([^/]+)\/?(.*)$/s.exec(uri) ?? [];
  const entry = winnerOf(catalog, id);
  if (!entry) throw noResource(uri);
  return { entry, path: unescape(written).replace(/\/$/, '') };
}

export async function readResource(catalog: Catalog, uri: string, accepts?: AcceptsSkillMd): Promise<Resource> {
  const { entry, path } = addressOf(catalog, uri);
  const bytes = await deliver(catalog, entry, (delivery) => delivery.file(path, uri, accepts));
  if (!bytes) throw noResource(uri);
  const mimeType = mimeTypeOf(path);
  if (isText(bytes)) return { uri, mimeType: mimeType ?? 'text/plain', text: bytes.toString() };
  return { uri, mimeType: mimeType ?? 'application/octet-stream', blob: bytes.toString('base64') };
}

/** What a folder of a skill holds; nothing if it is no folder. */
export async function readFolder(
  catalog: Catalog,
  { entry, path }: ResourceAddress,
): Promise<(TreeEntry & { uri: string })[]> {
  const paths = await deliver(catalog, entry, (delivery) => delivery.paths());
  const below = paths.filter((file) => file !== path && isAtOrBelow(path, file));
  const children = unique(below.map((file) => file.slice(joinPath(path, '').length).replace(/\/.*/s, '/')));
  return children.map((child) => {
    const name = child.replace('/', '');
    return { name, kind: child === name ? 'file' : 'folder', uri: resourceUri(entry.id, joinPath(path, name)) };
  });
}

export function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !isBinary(bytes);
}

export function mimeTypeOf(path: string): string | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
  const type: unknown = SOURCE_TYPES.get(extension) ?? lookup(extension);
  return typeof type === 'string' ? type : undefined;
}

function noResource(uri: string): SkillCentralError {
  return new SkillCentralError(
    'NOT_FOUND',
    `resource not found: ${uri}`,
    'a loaded skill lists its files as `skill://<id>/<path>`',
  );
}
