/* oxlint-disable typescript/no-deprecated -- SSE is deprecated, and is here for the clients that have nothing else. */
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import type { ServerFactory } from '../server.ts';
import { type Handler, refuse } from './http-guard.ts';

/** The older transport, which only the 1.x SDK still has: a GET opens a session, and POSTs name it. */
export function sseHandler(create: ServerFactory, path: string): Handler {
  const sessions = new Map<string, SSEServerTransport>();
  return async (request, response) => {
    if (request.method === 'GET') {
      const transport = new SSEServerTransport(path, response);
      sessions.set(transport.sessionId, transport);
      response.on('close', () => sessions.delete(transport.sessionId));
      await (await create()).connect(transport);
      return;
    }
    const session = sessions.get(new URLSearchParams(request.url?.split('?')[1]).get('sessionId') ?? '');
    if (request.method === 'POST' && session) await session.handlePostMessage(request, response);
    else refuse(response, request.method === 'POST' ? 404 : 405, 'open a session with a GET first');
  };
}
