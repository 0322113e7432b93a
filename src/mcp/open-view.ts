import type { Catalog } from '../catalog/catalog.ts';
import { nativeIds } from '../catalog/native-ids.ts';
import { type Client, clientNamed, SAFE_RESULT_BYTES } from '../project/clients.ts';
import type { ServerOptions, View } from './view.ts';

/** Lists expire, since they mark edited skills and an edit to a script does not reload the catalog. */
const LIST_FRESH_MS = 1000;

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
