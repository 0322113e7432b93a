import { once } from 'node:events';
import { Command, Option } from 'clipanion';
import { listSkills } from '../../catalog/listing.ts';
import { type LiveCatalog, openLiveCatalog } from '../../catalog/live-catalog.ts';
import { type ServerOptions, TOOL_MODES, TRANSPORTS } from '../../mcp/view.ts';
import { installInBackground } from '../../operations/background-install.ts';
import { openCatalog } from '../../operations/open-catalog.ts';
import { commaList } from '../../skill/skill.ts';
import { SkillCentralError } from '../../support/error.ts';
import { BaseCommand, CATEGORY, oneOf, wholeNumber } from '../base-command.ts';
import { printSkills } from '../output/print-skills.ts';
import { ServerLog } from '../output/server-log.ts';

export default class McpCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.serve,
    description: 'Serve the skills to an IDE or agent over MCP',
    details: `
      Edits, add and git pull show up without a restart. However many skills there are, tools and instructions take at most 16 KB.
    `,
    examples: [
      ['What connect has an IDE run', '$0 mcp'],
      ['Just these folders', '$0 mcp ./skills ~/my-skills'],
      ['Over HTTP', '$0 mcp --transport http --port 8000'],
    ],
  });

  folders = Option.Rest({ name: 'folder' });
  transport = Option.String('--transport', 'stdio', { description: 'stdio (the default), http or sse' });
  host = Option.String('--host', '127.0.0.1', {
    description: 'By default 127.0.0.1; any other needs SKILL_CENTRAL_TOKEN',
  });
  port = Option.String('--port', { description: 'By default 8000' });
  endpoint = Option.String('--path', '/mcp', { description: 'By default /mcp' });
  allowedHosts = Option.Array('--allow-host', { description: 'Another name to accept in Host and Origin' });
  tools = Option.String('--tools', 'auto', {
    description: 'auto (the default), all, or search for just the three fixed tools',
  });
  client = Option.String('--client', { description: 'The client, as connect names it' });
  install = Option.Boolean('--install', false, { description: 'Run a frozen install in the background' });
  listSkills = Option.Boolean('--list-skills', false, { description: 'Print what would be served, and exit' });
  verbose = Option.Boolean('--verbose', false, { description: 'Log each request on stderr' });
  log = Option.String('--log', { description: 'Append the log to this file' });

  async execute(): Promise<void> {
    const transport = oneOf('`--transport`', this.transport, TRANSPORTS);
    const options: ServerOptions = { tools: oneOf('`--tools`', this.tools, TOOL_MODES), client: this.client };
    if (transport === 'stdio' && this.port !== undefined)
      throw new SkillCentralError('USAGE', '`--port` is for HTTP', 'give `--transport http` too');
    if (this.listSkills) return this.printSkills();

    const { core } = this.context;
    const log = new ServerLog(this.terminal, this.verbose, this.log);
    // Claude Code may start a server in any folder, and names the project in this variable.
    const cwd = (this.folders.length === 0 && core.env.CLAUDE_PROJECT_DIR) || core.cwd;
    const project = this.project({ ...core, cwd, reporter: log, interactive: false });
    const live = await openLiveCatalog(project, { folders: this.folders });
    log.loaded(await live.current());
    live.onChange((catalog) => log.loaded(catalog));
    const serving =
      transport === 'stdio' ? this.serveStdio(live, options, log) : this.serveHttp(live, options, transport, log);
    if (this.install) void installInBackground(project, live);
    await serving;
  }

  private async serveStdio(live: LiveCatalog, options: ServerOptions, log: ServerLog): Promise<void> {
    const { serveOverStdio } = await import('../../mcp/transports/serve-stdio.ts');
    if (this.terminal.isInteractive)
      log.note('Serving MCP on stdin and stdout. `skill-central connect` has an IDE run this; Ctrl-D ends it.');
    await serveOverStdio(live, options, (line) => log.trace(line));
  }

  private async serveHttp(
    live: LiveCatalog,
    options: ServerOptions,
    transport: 'http' | 'sse',
    log: ServerLog,
  ): Promise<void> {
    const { serveOverHttp } = await import('../../mcp/transports/serve-http.ts');
    const address = {
      host: this.host,
      port: wholeNumber('--port', this.port ?? '8000', 0, 65_535),
      path: this.endpoint.replace(/^\/?/, '/'),
    };
    const access = { allowedHosts: commaList(this.allowedHosts), token: this.context.core.env.SKILL_CENTRAL_TOKEN };
    const server = await serveOverHttp(live, options, { transport, ...address, ...access }, (line) => log.trace(line));
    log.note(`Serving MCP at ${server.url}`);
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    server.close();
  }

  private async printSkills(): Promise<void> {
    const skills = listSkills(await openCatalog(this.project(), { folders: this.folders, marksEdits: true }));
    await this.report({ skills }, () => printSkills(this.terminal, skills));
  }
}
