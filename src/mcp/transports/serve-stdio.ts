import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { LiveCatalog } from '../../catalog/live-catalog.ts';
import { announcingFactory } from '../server.ts';
import type { ServerOptions } from '../view.ts';
import { StdioTransport } from './stdio-transport.ts';

/** Serves one client, and resolves when it has gone. */
export function serveOverStdio(live: LiveCatalog, options: ServerOptions, log: (line: string) => void): Promise<void> {
  const create = announcingFactory(live, { ...options, local: true });
  const transport = new StdioTransport(log);
  serveStdio(create, { transport, onerror: (error) => log(`error: ${error.message}`) });
  return transport.finished;
}
