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
  private readonly trace: (method: string) => void;
  private readonly unanswered = new Set<RequestId>();
  private pieces: Buffer[] = [];
  private length = 0;
  private hasEnded = false;

  constructor(trace: (method: string) => void) {
    this.trace = trace;
    this.finished = new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  async start(): Promise<void> {
    process.stdout.on('error', () => void this.close());
    process.stdin.on('data', (chunk: Buffer) => this.receive(chunk));
    for (const event of ['end', 'error']) {
      process.stdin.once(event, () => {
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
    process.stdin.pause();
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
      if (error instanceof SyntaxError) return this.refuse(line, ProtocolErrorCode.ParseError, 'not JSON');
      return this.refuse(line, ProtocolErrorCode.InvalidRequest, 'not a JSON-RPC message');
    }
    if ('method' in message) {
      // A subscription is answered only when it ends, and a cancelled request never.
      if ('id' in message && message.method !== 'subscriptions/listen') this.unanswered.add(message.id);
      if (message.method === 'notifications/cancelled') this.unanswered.delete(message.params?.requestId as RequestId);
      this.trace(message.method);
    }
    this.onmessage?.(message);
  }

  private refuse(line: string, code: number, message: string): void {
    const [, number, text] = /"id"\s*:\s*(?:(\d+)|"([^"\\]*)")/.exec(line.slice(0, 100)) ?? [];
    void this.write({ jsonrpc: '2.0', id: number ? Number(number) : (text ?? null), error: { code, message } });
    this.onerror?.(new Error(message));
  }

  private write(message: object): Promise<void> {
    return new Promise((resolve) => {
      process.stdout.write(`${JSON.stringify(message)}\n`, () => resolve());
    });
  }

  private closeIfAnswered(): void {
    if (this.hasEnded && this.unanswered.size === 0) void this.close();
  }
}
