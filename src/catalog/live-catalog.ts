import type { Project } from '../project/project.ts';
import type { Catalog } from './catalog.ts';
import { type CatalogOptions, catalogLoader } from './load/load-catalog.ts';

export interface LiveCatalog {
  /** Less than a second old. */
  current(): Promise<Catalog>;
  /** Looks at the disk now. */
  refresh(): Promise<Catalog>;
  /** Returns a function that stops the listening. */
  onChange(listener: (catalog: Catalog) => void): () => void;
  close(): void;
}

const FRESH_MS = 700;
const SHORTEST_PAUSE_MS = 200;
const IDLE_AFTER_MS = 30_000;

/**
 * Follows the disk by comparing stamps. Watchers would need one handle per skill folder, and miss changes
 * on network and container volumes. The longer a check takes, the longer the pause, above all when nobody asks.
 */
export async function openLiveCatalog(project: Project, options: CatalogOptions = {}): Promise<LiveCatalog> {
  const load = catalogLoader(project, options);
  const listeners = new Set<(catalog: Catalog) => void>();
  let catalog = await load();
  let [checkedAt, askedAt, cost] = [Date.now(), Date.now(), 0];
  let checking: Promise<Catalog> | undefined;
  let timer: NodeJS.Timeout | undefined;

  const check = async (): Promise<Catalog> => {
    const startedAt = Date.now();
    const changed = await catalog.observer.seesChange().catch(() => true);
    cost = Date.now() - startedAt;
    if (changed) {
      const next = await load();
      // A config that is broken mid-save must not take the skills away, unless the user took their trust back.
      const isStillTrusted = catalog.reach.trusted.every((folder) => next.reach.trusted.includes(folder));
      const keepsOld = next.failure !== undefined && isStillTrusted && catalog.skills.length > next.skills.length;
      const before = signatureOf(catalog);
      catalog = keepsOld ? { ...catalog, failure: next.failure, observer: next.observer } : next;
      if (signatureOf(catalog) !== before) for (const listener of listeners) listener(catalog);
    }
    checkedAt = startedAt;
    return catalog;
  };
  const refresh = (): Promise<Catalog> => {
    checking ??= check().finally(() => {
      checking = undefined;
    });
    return checking;
  };
  const schedule = (): void => {
    const pause =
      Date.now() - askedAt > IDLE_AFTER_MS ? 50 * cost : Math.min(4 * cost, Math.max(cost, FRESH_MS - 3 * cost));
    timer = setTimeout(
      () => void refresh().finally(() => timer && schedule()),
      Math.max(SHORTEST_PAUSE_MS, pause),
    ).unref();
  };
  schedule();

  return {
    async current() {
      askedAt = Date.now();
      return askedAt - checkedAt > FRESH_MS ? refresh() : catalog;
    },
    refresh,
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close() {
      clearTimeout(timer);
      timer = undefined;
    },
  };
}

/** All that clients list. A reload that leaves this the same is not announced to them. */
function signatureOf({ skills, failure, findings }: Catalog): string {
  return JSON.stringify([
    failure?.message,
    findings.length,
    skills.map(({ id, summary, tags, location }) => [id, summary, tags, location]),
  ]);
}
