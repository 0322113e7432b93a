import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { LiveCatalog } from '../../catalog/live-catalog.ts';
import { hasCode, SkillCentralError } from '../../support/error.ts';
import { LIMITS } from '../../support/limits.ts';
import { announcingFactory, type ServerFactory, serverFactory } from '../server.ts';
import type { ServerOptions } from '../view.ts';
import { type GuardOptions, type Handler, httpGuard, refuse } from './http-guard.ts';

export interface HttpOptions extends GuardOptions {
  transport: 'http' | 'sse';
  port: number;
  path: string;
}

export async function serveOverHttp(
  live: LiveCatalog,
  options: ServerOptions,
  http: HttpOptions,
  log: (line: string) => void,
): Promise<{ url: string; close(): void }> {
  const isAllowed = httpGuard(http);
  const remote = { ...options, local: false };
  const handle =
    http.transport === 'http'
      ? streamableHandler(live, serverFactory(live, remote), log)
      : (await import('./sse.ts')).sseHandler(announcingFactory(live, remote), http.path);
  const server = createServer((request, response) => {
    response.on('finish', () => log(`${request.method} ${http.path} ${response.statusCode}`));
    if (!isAllowed(request, response)) return;
    const isOurPath = request.url?.split('?', 1)[0]?.replace(/\/$/, '') === http.path.replace(/\/$/, '');
    if (!isOurPath) refuse(response, 404, `the server is at ${http.path}`);
    else {
      handle(request, response).catch((error: unknown) => {
        log(`error: ${(error as Error).message}`);
        response.destroy();
      });
    }
  });
  // Longer than a client keeps an idle connection, or both would act on it at once.
  server.keepAliveTimeout = 65_000;
  try {
    await once(server.listen(http.port, http.host), 'listening');
  } catch (error) {
    if (!hasCode(error, 'EADDRINUSE')) throw error;
    throw new SkillCentralError('BUSY', `port ${http.port} of ${http.host} is in use`, 'choose another with `--port`');
  }
  const host = http.host.includes(':') ? `[${http.host}]` : http.host;
  return {
    url: `http://${host}:${(server.address() as AddressInfo).port}${http.path}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Stateless: each request gets a server of its own, so replicas can stand behind a load balancer. */
function streamableHandler(live: LiveCatalog, create: ServerFactory, log: (line: string) => void): Handler {
  const shared = {
    maxRequestBodySize: LIMITS.request.most,
    onerror: (error: Error): void => log(`error: ${error.message}`),
  };
  const handler = createMcpHandler(create, shared);
  live.onChange(() => {
    handler.notify.toolsChanged();
    handler.notify.promptsChanged();
    handler.notify.resourcesChanged();
  });
  return toNodeHandler(handler, shared);
}
