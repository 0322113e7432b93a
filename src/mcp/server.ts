import { McpServer, ProtocolError, ProtocolErrorCode, ResourceNotFoundError } from '@modelcontextprotocol/server';
import type { LiveCatalog } from '../catalog/live-catalog.ts';
import { mayBeMidInstall, tryBriefly } from '../catalog/try-briefly.ts';
import { hasCode, type SkillCentralError, toError } from '../support/error.ts';
import { VERSION } from '../support/package-info.ts';
import { instructionsFor } from './handlers/instructions.ts';
import { getPrompt, listPrompts } from './handlers/prompts.ts';
import { listTools } from './handlers/tool-list.ts';
import { type ServerOptions, type View, viewer } from './view.ts';

/** What `serveStdio` and `createMcpHandler` take. The Skills extension exists only in the modern era. */
export type ServerFactory = (context?: { era: 'legacy' | 'modern' }) => Promise<McpServer>;

const CHANGING = { listChanged: true };
const TEMPLATE = {
  uriTemplate: 'skill://{id}/{+path}',
  name: 'skill-file',
  description: "A skill's file. Every skill has a SKILL.md.",
};

export function serverFactory(live: LiveCatalog, options: ServerOptions): ServerFactory {
  const viewOf = viewer(options);
  /** A skill can be added or replaced after the catalog was last checked, so a failed request is tried on a fresh one. */
  const withView = async <T>(handle: (view: View) => Promise<T> | T): Promise<T> => {
    let catalog = await live.current();
    const attempt = async (): Promise<T> => {
      try {
        return await handle(viewOf(catalog));
      } catch (error) {
        const stale = catalog;
        if (hasCode(error, 'ENOENT', 'NOT_FOUND', 'BAD_SKILL')) catalog = await live.refresh();
        if (catalog === stale) throw error;
        return handle(viewOf(catalog));
      }
    };
    return tryBriefly(attempt, (outcome) => mayBeMidInstall(catalog, outcome));
  };
  const answer = <T>(handle: (view: View) => Promise<T> | T): Promise<T> =>
    withView(handle).catch((error: unknown) => Promise.reject(toProtocolError(error)));

  return async ({ era } = { era: 'legacy' }) => {
    const extension = era === 'modern' ? await import('./handlers/skills-extension.ts') : undefined;
    const mcp = new McpServer(
      { name: 'skill-central', version: VERSION },
      {
        instructions: await withView((view) => view.memo('instructions', () => instructionsFor(view))),
        capabilities: { tools: CHANGING, prompts: CHANGING, resources: CHANGING, completions: {} },
        extensions: extension ? [extension.skillsExtension(answer)] : [],
      },
    );
    const { server } = mcp;
    server.setRequestHandler('tools/list', () =>
      answer((view) => ({ tools: view.memo('tools', () => listTools(view)) })),
    );
    server.setRequestHandler('tools/call', async ({ params }) => {
      const { callTool } = await import('./handlers/call-tool.ts');
      return withView((view) => callTool(view, params.name, params.arguments ?? {})).catch((error: unknown) => ({
        isError: true,
        content: [{ type: 'text' as const, text: withHint(toError(error)) }],
      }));
    });
    server.setRequestHandler('prompts/list', ({ params }) => answer((view) => listPrompts(view, params?.cursor)));
    server.setRequestHandler('prompts/get', ({ params }) =>
      answer((view) => getPrompt(view, params.name, params.arguments ?? {})),
    );
    server.setRequestHandler('resources/templates/list', () => ({ resourceTemplates: [TEMPLATE] }));
    server.setRequestHandler('resources/list', ({ params }) =>
      answer(async (view) => (await import('./handlers/resource-list.ts')).listResources(view, params?.cursor)),
    );
    server.setRequestHandler('completion/complete', ({ params }) =>
      answer(async (view) => (await import('./handlers/complete.ts')).complete(view, params)),
    );
    server.setRequestHandler('resources/read', async ({ params: { uri } }) => {
      const read = extension?.readAsPublished ?? (await import('../catalog/deliver/resources.ts')).readResource;
      return withView(async ({ catalog }) => ({ contents: [await read(catalog, uri)] })).catch((error: unknown) =>
        Promise.reject(hasCode(error, 'NOT_FOUND') ? new ResourceNotFoundError(uri) : toProtocolError(error)),
      );
    });
    return mcp;
  };
}

/** For servers that outlive one request: each tells its client when the lists change. */
export function announcingFactory(live: LiveCatalog, options: ServerOptions): ServerFactory {
  const create = serverFactory(live, options);
  return async (context) => {
    const mcp = await create(context);
    const { server } = mcp;
    server.onclose = live.onChange(() => {
      if (!mcp.isConnected()) return;
      void Promise.allSettled([
        server.sendToolListChanged(),
        server.sendPromptListChanged(),
        server.sendResourceListChanged(),
      ]);
    });
    return mcp;
  };
}

function toProtocolError(thrown: unknown): ProtocolError {
  const error = toError(thrown);
  const isCallersFault = error.code === 'NOT_FOUND' || error.code === 'BAD_ARGUMENTS';
  return new ProtocolError(
    isCallersFault ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError,
    withHint(error),
    { code: error.code },
  );
}

function withHint({ message, hint }: SkillCentralError): string {
  return `${message}; ${hint}`;
}
