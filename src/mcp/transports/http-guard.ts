import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { hostHeaderValidation, originValidation } from '@modelcontextprotocol/node';
import { SkillCentralError } from '../../support/error.ts';
import { sha256 } from '../../support/hash.ts';
import { LIMITS } from '../../support/limits.ts';

export interface GuardOptions {
  host: string;
  /** More names under which the server is reached, such as a proxy's. */
  allowedHosts: readonly string[];
  token: string | undefined;
}

export type Handler<Result = Promise<void>> = (request: IncomingMessage, response: ServerResponse) => Result;

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

/** Returns a check that answers a request itself when it refuses it. */
export function httpGuard({ host, allowedHosts, token }: GuardOptions): Handler<boolean> {
  const isLoopback = /^(localhost|::1|127(\.\d{1,3}){3})$/.test(host);
  if (!isLoopback && !token) {
    const hint = 'set `SKILL_CENTRAL_TOKEN`; clients then send it as `Authorization: Bearer <token>`';
    throw new SkillCentralError('TOKEN_REQUIRED', `will not listen on ${host} without a token`, hint);
  }
  const names = [...LOOPBACK_NAMES, host, ...allowedHosts];
  // Beyond loopback we cannot know our own names unless told, and the token already defeats DNS rebinding.
  const isHostAllowed = isLoopback || allowedHosts.length > 0 ? hostHeaderValidation(names) : () => true;
  const isOriginAllowed = originValidation(names);
  const digest = (text: string): Buffer => Buffer.from(sha256(text));

  return (request, response) => {
    if (!isHostAllowed(request, response) || !isOriginAllowed(request, response)) return false;
    const authorization = request.headers.authorization?.replace(/^bearer +/i, 'Bearer ') ?? '';
    if (token && !timingSafeEqual(digest(authorization), digest(`Bearer ${token}`))) {
      return refuse(response.setHeader('WWW-Authenticate', 'Bearer'), 401, 'a valid bearer token is required');
    }
    if (Number(request.headers['content-length']) > LIMITS.request.most) {
      request.resume();
      return refuse(response, 413, `the request is past the limit of ${LIMITS.request.text}`);
    }
    return true;
  };
}

export function refuse(response: ServerResponse, status: number, message: string): false {
  response
    .writeHead(status, { 'Content-Type': 'application/json' })
    .end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
  return false;
}
