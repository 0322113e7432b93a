import type { Catalog, CatalogEntry } from '../catalog/catalog.ts';
import { isEdited } from '../catalog/edits.ts';
import { nativeIds } from '../catalog/native-ids.ts';
import { type Client, clientNamed, SAFE_RESULT_BYTES } from '../project/clients.ts';
import { oneLine, shorten } from '../support/text/wording.ts';

export const TRANSPORTS = ['stdio', 'http', 'sse'] as const;
export const TOOL_MODES = ['auto', 'all', 'search'] as const;
/** Lists expire, since they mark edited skills and an edit to a script does not reload the catalog. */
const LIST_FRESH_MS = 1000;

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

/** Gives the view of each catalog, made once. */
export function viewer(options: ServerOptions): (catalog: Catalog) => View {
  const client = options.client === undefined ? undefined : clientNamed(options.client);
  const views = new WeakMap<Catalog, View>();
  return (catalog) => {
    const view = views.get(catalog) ?? openView(catalog, options, client);
    views.set(catalog, view);
    return view;
  };
}

function openView(catalog: Catalog, options: ServerOptions, client: Client | undefined): View {
  const made = new Map<string, { value: unknown; at: number }>();
  const native = nativeIds(catalog, client?.nativeFolders ?? []);
  return {
    catalog,
    options,
    listed: native.size > 0 ? catalog.skills.filter(({ id }) => !native.has(id)) : catalog.skills,
    resultBytes: client?.resultBytes ?? SAFE_RESULT_BYTES,
    memo<T>(name: string, make: () => T): T {
      if (Date.now() - (made.get(name)?.at ?? 0) > LIST_FRESH_MS) made.set(name, { value: make(), at: Date.now() });
      // Making a list checks each skill for edits, and the next process can skip that work.
      catalog.index.save();
      return made.get(name)?.value as T;
    },
  };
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
