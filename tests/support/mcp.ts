import { Client as ModernClient, StreamableHTTPClientTransport as ModernHttp } from '@modelcontextprotocol/client';
import { StdioClientTransport as ModernStdio } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished, vi } from 'vitest';
import { COMMAND, COMMAND_ARGS } from './sandbox.ts';

/** A real SDK client, connected to the built server. */
export async function connect(project, { sdk = 1, transport = 'stdio', args = [] } = {}) {
  const info = { name: 'test', version: '1.0.0' };
  const client = sdk === 1 ? new Client(info) : new ModernClient(info, { versionNegotiation: { mode: 'auto' } });
  if (transport === 'stdio') {
    const command = {
      command: COMMAND,
      args: [...COMMAND_ARGS, 'mcp', ...args],
      cwd: project.dir,
      env: project.env,
      stderr: 'ignore',
    };
    await client.connect(sdk === 1 ? new StdioClientTransport(command) : new ModernStdio(command));
  } else {
    const { url } = await listen(project, '--transport', transport, ...args);
    const Transport = transport === 'sse' ? SSEClientTransport : sdk === 1 ? StreamableHTTPClientTransport : ModernHttp;
    await client.connect(new Transport(new URL(url)));
  }
  onTestFinished(() => client.close());
  return Object.assign(client, {
    prompt: async (name, values = {}) => (await client.getPrompt({ name, arguments: values })).messages[0].content.text,
    promptNames: async () => (await client.listPrompts()).prompts.map(({ name }) => name),
    async call(name, values = {}) {
      const { isError = false, content } = await client.callTool({ name, arguments: values });
      return { isError, text: content[0].text, content };
    },
  });
}

export async function listen(project, ...args) {
  const server = project.start('mcp', '--port', '0', ...args);
  const url = await vi.waitUntil(() => /http:\S+/.exec(server.output.stderr)?.[0], { timeout: 20_000, interval: 10 });
  return { ...server, url };
}

export const eventually = (check) => vi.waitFor(check, { timeout: 10_000, interval: 25 });
