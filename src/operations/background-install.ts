import type { LiveCatalog } from '../catalog/live-catalog.ts';
import type { Project } from '../project/project.ts';
import { warnOnFailure } from './warn-on-failure.ts';

/** Long enough for a client's first requests to be answered. */
const DELAY_MS = 200;

/** Runs a frozen install once a server is answering. A failure is a warning, and the server goes on. */
export async function installInBackground(project: Project, live: LiveCatalog): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, DELAY_MS).unref());
  await warnOnFailure(project, async () => (await import('./install.ts')).install(project, { frozen: true }));
  await live.refresh();
}
