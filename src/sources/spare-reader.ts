/** Git's readers take milliseconds to start, which cost nothing while a commit is on its way. */
import { BlobReader } from './blob-reader.ts';
import type { Remote } from './remote.ts';

/** Any sooner, and they would hold up the fetch as it starts. */
const UNDER_WAY_MS = 20;
/** A command may fetch a commit and never read it. */
const KEPT_MS = 2000;

const spares = new WeakMap<Remote, { reader: BlobReader; expiry: NodeJS.Timeout }>();

export function openReader(remote: Remote): BlobReader {
  return takeSpare(remote) ?? new BlobReader(remote);
}

/** Waits for a fetch into `folder`, and starts a reader meanwhile. */
export async function withSpareReader(remote: Remote, folder: string, fetching: Promise<void>): Promise<void> {
  const discard = (): void => void takeSpare(remote)?.close();
  const starting = setTimeout(() => {
    discard();
    if (folder !== remote.folder) return;
    try {
      spares.set(remote, { reader: new BlobReader(remote), expiry: setTimeout(discard, KEPT_MS).unref() });
    } catch {
      // Whoever needs a reader tries again, and hears why it cannot start.
    }
  }, UNDER_WAY_MS);
  try {
    await fetching;
  } catch (error) {
    discard();
    throw error;
  } finally {
    clearTimeout(starting);
  }
}

function takeSpare(remote: Remote): BlobReader | undefined {
  const spare = spares.get(remote);
  spares.delete(remote);
  clearTimeout(spare?.expiry);
  return spare?.reader;
}
