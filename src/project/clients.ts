import path from 'node:path';
import type { Context } from '../support/context.ts';
import { SkillCentralError } from '../support/error.ts';
import { didYouMean, listOf } from '../support/text/wording.ts';

/** An IDE or agent that can be connected. The extension of its config file says whether that is JSON or TOML. */
export interface Client {
  id: string;
  name: string;
  /** Its MCP config in a project, if it has one. */
  projectFile?: string;
  userFile(context: Context): string;
  /** Files or folders, in the project or at home, that show that it is in use. */
  signs: string[];
  /** The key under which its config lists servers. */
  serversKey: string;
  entry(command: string, args: string[]): Record<string, unknown>;
  /** A variable for the project's folder, such as `${workspaceFolder}`, if it starts servers elsewhere. */
  projectVariable?: string;
  /** The folders in which it looks for skills. `connect --native` links into the first. */
  nativeFolders: string[];
  /** The size of a tool result that it shows whole. */
  resultBytes: number;
}

/** VS Code moves a result of over 8 KB to a file, and no client is stricter. */
export const SAFE_RESULT_BYTES = 7800;

const atHome =
  (...parts: string[]) =>
  ({ home }: Context): string =>
    path.join(home, ...parts);

const inAppData =
  (...parts: string[]) =>
  ({ home, env }: Context): string => {
    if (process.platform === 'win32') return path.join(env.APPDATA || path.join(home, 'AppData', 'Roaming'), ...parts);
    if (process.platform === 'darwin') return path.join(home, 'Library', 'Application Support', ...parts);
    return path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), ...parts);
  };

const USUAL = {
  serversKey: 'mcpServers',
  entry: (command: string, args: string[]) => ({ command, args }),
  resultBytes: SAFE_RESULT_BYTES,
};
const WORKSPACE_FOLDER = '${workspaceFolder}';

export const CLIENTS: Client[] = [
  {
    ...USUAL,
    id: 'claude-code',
    name: 'Claude Code',
    projectFile: '.mcp.json',
    userFile: atHome('.claude.json'),
    signs: ['.claude', '.mcp.json', 'CLAUDE.md'],
    nativeFolders: ['.claude/skills'],
    resultBytes: 45_000,
  },
  {
    ...USUAL,
    id: 'cursor',
    name: 'Cursor',
    projectFile: '.cursor/mcp.json',
    userFile: atHome('.cursor', 'mcp.json'),
    signs: ['.cursor'],
    projectVariable: WORKSPACE_FOLDER,
    nativeFolders: ['.agents/skills', '.cursor/skills', '.claude/skills'],
  },
  {
    ...USUAL,
    id: 'windsurf',
    name: 'Windsurf',
    userFile: atHome('.codeium', 'windsurf', 'mcp_config.json'),
    signs: ['.windsurf', '.codeium/windsurf'],
    nativeFolders: ['.windsurf/skills'],
  },
  {
    ...USUAL,
    id: 'vscode',
    name: 'VS Code',
    projectFile: '.vscode/mcp.json',
    userFile: inAppData('Code', 'User', 'mcp.json'),
    signs: ['.vscode'],
    serversKey: 'servers',
    entry: (command, args) => ({ type: 'stdio', command, args }),
    projectVariable: WORKSPACE_FOLDER,
    nativeFolders: ['.agents/skills', '.github/skills', '.claude/skills'],
  },
  {
    ...USUAL,
    id: 'codex',
    name: 'Codex',
    projectFile: '.codex/config.toml',
    userFile: ({ env, home }) => path.join(env.CODEX_HOME || path.join(home, '.codex'), 'config.toml'),
    signs: ['.codex'],
    serversKey: 'mcp_servers',
    nativeFolders: ['.agents/skills', '.codex/skills'],
    resultBytes: 9500,
  },
  {
    ...USUAL,
    id: 'gemini',
    name: 'Gemini CLI',
    projectFile: '.gemini/settings.json',
    userFile: atHome('.gemini', 'settings.json'),
    signs: ['.gemini'],
    nativeFolders: ['.agents/skills', '.gemini/skills'],
    resultBytes: 36_000,
  },
  {
    id: 'opencode',
    name: 'OpenCode',
    projectFile: 'opencode.json',
    userFile: ({ env, home }) =>
      path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'opencode', 'opencode.json'),
    signs: ['.opencode', 'opencode.json', 'opencode.jsonc', '.config/opencode'],
    serversKey: 'mcp',
    entry: (command, args) => ({ type: 'local', command: [command, ...args] }),
    nativeFolders: ['.agents/skills', '.opencode/skills', '.claude/skills'],
    resultBytes: 45_000,
  },
  {
    ...USUAL,
    id: 'claude-desktop',
    name: 'Claude Desktop',
    userFile: inAppData('Claude', 'claude_desktop_config.json'),
    signs: [],
    nativeFolders: [],
  },
];

export function clientNamed(typed: string): Client {
  const fold = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const wanted = fold(typed) === 'claude' ? 'claudecode' : fold(typed);
  const client = CLIENTS.find(({ id, name }) => fold(id) === wanted || fold(name) === wanted);
  if (client) return client;
  const ids = CLIENTS.map(({ id }) => id);
  throw new SkillCentralError(
    'USAGE',
    `\`${typed}\` is not a known client`,
    didYouMean(typed, ids, `the clients are ${listOf(ids)}`),
  );
}
