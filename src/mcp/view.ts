import type { Catalog, CatalogEntry } from '../catalog/catalog.ts';
import { isEdited } from '../catalog/edits.ts';
import { oneLine, shorten } from '../support/text/wording.ts';

export const TRANSPORTS = ['stdio', 'http', 'sse'] as const;
export const TOOL_MODES = ['auto', 'all', 'search'] as const;

export interface ServerOptions {
  /** `auto` lists a tool per skill while the budget lasts; `all` and `search` force either end. */
  tools?: (typeof TOOL_MODES)[number] | undefined;
  /** The id of the client, which sets the size of a part and hides the skills that it reads natively. */
  client?: string | undefined;
  /** The client shares this machine's disk, so a skill's folder is worth telling. */
  local?: boolean | undefined;
}

/** A catalog as one kind of client sees it. A list is made when it is asked for, and kept for a moment. */
export interface View {
  catalog: Catalog;
  options: ServerOptions;
  /** The skills that appear in lists. The others can still be loaded. */
  listed: CatalogEntry[];
  resultBytes: number;
  memo<T>(name: string, make: () => T): T;
}

export function isForModels({ summary }: CatalogEntry): boolean {
  return !summary.promptOnly;
}

export function listedDescription(entry: CatalogEntry, most = 1024): string {
  const { description } = entry.summary;
  const text = shorten(description.includes('\n') ? oneLine(description) : description, most);
  return isEdited(entry) ? `${text} (edited)` : text;
}

export function byPriority(entries: readonly CatalogEntry[]): CatalogEntry[] {
  return entries.toSorted((a, b) => b.layer.priority - a.layer.priority);
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}
