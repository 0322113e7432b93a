import type { Readable, Writable } from 'node:stream';
import {
  deserializeMessage,
  type JSONRPCMessage,
  ProtocolErrorCode,
  type RequestId,
  type Transport,
} from '@modelcontextprotocol/server';
import { LIMITS } from '../../support/limits.ts';

const LAST_REPLIES_MS = 30_000;

/**
 * The SDK's transport drops the replies under way at end of input, is silent on a malformed line,
 * and closes on an oversized one. This one answers all three, and goes on.
 */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Resolves when the client has gone and has been answered. */
  readonly finished: Promise<void>;
  private finish = (): void => {};
  private readonly input: Readable;
  private readonly output: Writable;
  private readonly trace: (message: JSONRPCMessage) => void;
  private readonly unanswered = new Set<RequestId>();
  private pieces: Buffer[] = [];
  private length = 0;
  private hasEnded = false;

  constructor(input: Readable, output: Writable, trace: (message: JSONRPCMessage) => void) {
    [this.input, this.output, this.trace] = [input, output, trace];
    this.finished = new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  async start(): Promise<void> {
    this.output.on('error', () => void this.close());
    this.input.on('data', (chunk: Buffer) => this.receive(chunk));
    for (const event of ['end', 'error']) {
      this.input.once(event, () => {
        this.endLine();
        this.hasEnded = true;
        this.closeIfAnswered();
        setTimeout(() => void this.close(), LAST_REPLIES_MS).unref();
      });
    }
  }

  async send(message: JSONRPCMessage): Promise<void> {
    await this.write(message);
    if (!('method' in message) && message.id !== undefined) this.unanswered.delete(message.id);
    this.closeIfAnswered();
  }

  async close(): Promise<void> {
    this.input.pause();
    this.onclose?.();
    this.finish();
  }

  private receive(chunk: Buffer): void {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(10, start);
      const end = newline === -1 ? chunk.length : newline;
      this.length += end - start;
      if (this.length <= LIMITS.request.most) this.pieces.push(chunk.subarray(start, end));
      if (newline !== -1) this.endLine();
      start = end + 1;
    }
  }

  private endLine(): void {
    const [line, isTooLong] = [Buffer.concat(this.pieces).toString().trim(), this.length > LIMITS.request.most];
    [this.pieces, this.length] = [[], 0];
    if (isTooLong)
      return this.refuse(
        line,
        ProtocolErrorCode.InvalidRequest,
        `the request is past the limit of ${LIMITS.request.text}`,
      );
    if (line === '') return;
    let message: JSONRPCMessage;
    try {
      message = deserializeMessage(line);
    } catch (error) {
      const isJson = !(error instanceof SyntaxError);
      return this.refuse(
        line,
        isJson ? ProtocolErrorCode.InvalidRequest : ProtocolErrorCode.ParseError,
        isJson ? 'not a JSON-RPC message' : 'not JSON',
      );
    }
    // A subscription is answered only when it ends, and a cancelled request never.
    if ('method' in message && 'id' in message && message.method !== 'subscriptions/listen')
      this.unanswered.add(message.id);
    if ('method' in message && message.method === 'notifications/cancelled')
      this.unanswered.delete(message.params?.requestId as RequestId);
    this.trace(message);
    this.onmessage?.(message);
  }

  private refuse(line: string, code: number, message: string): void {
    const [, number, text] = /"id"\s*:\s*(?:(\d+)|"([^"\\]*)")/.exec(line.slice(0, 100)) ?? [];
    void this.write({ jsonrpc: '2.0', id: number ? Number(number) : (text ?? null), error: { code, message } });
    this.onerror?.(new Error(message));
  }

  private write(message: object): Promise<void> {
    return new Promise((resolve) => {
      this.output.write(`${JSON.stringify(message)}\n`, () => resolve());
    });
  }

  private closeIfAnswered(): void {
    if (this.hasEnded && this.unanswered.size === 0) void this.close();
  }
}
