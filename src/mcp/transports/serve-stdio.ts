import type { Readable, Writable } from 'node:stream';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { LiveCatalog } from '../../catalog/live-catalog.ts';
import { announceChanges, serverFactory } from '../server.ts';
import type { ServerOptions } from '../view.ts';
import { StdioTransport } from './stdio-transport.ts';

/** Serves one client, and resolves when it has gone. */
export function serveOverStdio(
  live: LiveCatalog,
  options: ServerOptions,
  streams: { input: Readable; output: Writable },
  log: (line: string) => void,
): Promise<void> {
  const create = serverFactory(live, { ...options, local: true });
  const transport = new StdioTransport(
    streams.input,
    streams.output,
    (message) => 'method' in message && log(message.method),
  );
  serveStdio(async (context) => announceChanges(live, await create(context)), {
    transport,
    onerror: (error) => log(`error: ${error.message}`),
  });
  return transport.finished;
}
