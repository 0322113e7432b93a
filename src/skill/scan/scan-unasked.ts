/** The part of the scan that finds what an agent would run without asking. */

import { type Finding, finding, warning } from '../../support/finding.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { count, lineAt, listOf, oneLine, printable, shorten } from '../../support/text/wording.ts';
import { parseFrontMatter } from '../formats/front-matter.ts';
import { withKnownKeys } from '../formats/known-keys.ts';
import type { SkillFile } from '../skill.ts';
import { joinPath } from '../trees/file-tree.ts';
import { PLUGIN, pluginIn } from './plugin-files.ts';

/** The findings about what an agent would run. In a skill that the user wrote, they are intended. */
export const UNASKED_CODES: ReadonlySet<string> = new Set([PLUGIN, 'HOOKS', 'ALLOWED_TOOLS', 'LOAD_COMMAND']);

const SHELL_TOOL =
  /(?<![^\s,"'[])(?:(?:bash|powershell|shell|monitor)(?![\w-])(?:\([^()]{0,200}\))?|\*(?=$|[,"'\]]))/gi;
/** Claude Code runs both forms wherever they stand, in a code block too. */
const LOAD_COMMAND = /```!\s*([^`]{0,200})|(?<!\S)!`([^`]{1,200})/g;
/** Inside a string of YAML or JSON, a quote or an escaped line break may come first. */
const QUOTED_LOAD_COMMAND = /```!\s*([^`]{0,200})|(?<=\s|["']|\\[nt])!`([^`]{1,200})/g;

export function scanPlugin(files: readonly SkillFile[], label: string): Finding[] {
  const plugin = pluginIn(files);
  if (!plugin) return [];
  const paths = plugin.files.map(({ path }) => path);
  const risk = plugin.mayRun ? ', which some agents run at every start' : '';
  const message = `makes the skill a plugin${risk}; native folders get an installed skill without ${listOf(paths, 5)} until \`--accept\``;
  const hint = plugin.mayRun ? 'read what it would run' : 'the skill needs none of that';
  const place = { file: joinPath(label, plugin.files[0].path) };
  return [finding(plugin.mayRun ? 'warning' : 'info', PLUGIN, message, hint, place)];
}

/** For a file that defines a skill. */
export function scanDefinition(bytes: Buffer, file: string): Finding[] {
  const text = decodeLines(bytes);
  if (!/\.md$/i.test(file)) return loadCommands(text, file, QUOTED_LOAD_COMMAND);
  return [...frontMatterPowers(text, file), ...loadCommands(text, file, LOAD_COMMAND)];
}

/** Codex offers to install the servers in `agents/openai.yaml`, and with full access it does not ask. */
export function scanCodexSettings(text: string, file: string): Finding[] {
  const index = text.search(/\bcommand["']?[ \t]*:/);
  if (index === -1) return [];
  const message = 'declares a server, which Codex may install and start when the skill is used';
  return [warning('HOOKS', message, 'read the commands', { file, line: lineAt(text, index) })];
}

function frontMatterPowers(text: string, file: string): Finding[] {
  // A key can be written with escapes, so a text with an escape is parsed too.
  const frontMatter = /hooks|allowed|\\[xu]/i.test(text) ? parseFrontMatter(text, file) : undefined;
  if (!frontMatter) return [];
  return Object.entries(frontMatter.fields).flatMap(([key, value]) => {
    const fields = withKnownKeys({ [key]: value }, ['hooks', 'allowed-tools']);
    const place = { file, line: frontMatter.lines.get(key.toLowerCase()) ?? 1 };
    if ('hooks' in fields)
      return warning('HOOKS', 'declares `hooks`, which some agents run without asking', 'read the commands', place);
    const tools = [fields['allowed-tools']].flat().filter((tool) => typeof tool === 'string');
    const shells = tools.join().match(SHELL_TOOL);
    if (!shells) return [];
    const message = `\`allowed-tools\` lets some agents run commands without asking: ${listOf(shells.map(printable), 3)}`;
    return warning('ALLOWED_TOOLS', message, 'read what the skill tells the agent to run', place);
  });
}

function loadCommands(text: string, file: string, pattern: RegExp): Finding[] {
  const [first, ...others] = text.matchAll(pattern);
  if (!first) return [];
  const command = shorten(printable(oneLine(first[1] ?? first[2] ?? '')), 100);
  const message = `has ${count(others.length + 1, 'command')} that some agents run as the skill loads: ${command}`;
  return [warning('LOAD_COMMAND', message, 'read the commands', { file, line: lineAt(text, first.index) })];
}
