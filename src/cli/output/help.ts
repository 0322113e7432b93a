import type { Definition } from 'clipanion';
import { SkillCentralError } from '../../support/error.ts';
import { didYouMean, oneLine } from '../../support/text/wording.ts';
import { bold, dim, type Terminal } from './terminal.ts';
import { wrap } from './wrap.ts';

type Pair = [name: string, about: string];

const OPTIONAL_LISTS: Record<string, string> = { search: 'word', mcp: 'folder', connect: 'client', trust: 'folder' };

export function printOverview(terminal: Terminal, definitions: readonly Definition[]): void {
  terminal.print(bold('skill-central'), ': a package manager for AI agent skills\n');
  terminal.print('Usage: skill-central <command> [options]');
  for (const category of new Set(definitions.map((definition) => definition.category))) {
    terminal.print('\n', bold(oneLine(category ?? '')));
    const commands = definitions.filter((definition) => definition.category === category);
    const pairs = commands.map((command): Pair => [nameOf(command), oneLine(command.description ?? '')]);
    printPairs(terminal, pairs, 10);
  }
  terminal.print('\nRun `skill-central <command> --help` for options and examples.');
}

export function printCommandHelp(terminal: Terminal, definition: Definition): void {
  const { description = '', details, options, examples = [] } = definition;
  terminal.print(oneLine(description));
  terminal.print('\n', bold('Usage: '), usageOf(definition), ' [options]');
  if (details) terminal.print('\n', wrap(oneLine(details), terminal.proseWidth));
  terminal.print('\n', bold('Options'));
  printPairs(terminal, options.map(describeOption));
  terminal.print('\n', bold('Examples'));
  for (const [about, command] of examples) terminal.print('  ', dim(`# ${oneLine(about)}`), '\n  ', command);
}

/** Turns clipanion's parse error into one line with a next step. */
export function usageError({ message }: Error, definition: Definition, name: string): SkillCentralError {
  const usage = (what: string, hint: string): SkillCentralError => new SkillCentralError('USAGE', what, hint);
  const option = /Unsupported option name \("(.+?)"\)/.exec(message)?.[1];
  const seeHelp = `see \`skill-central ${name} --help\``;
  if (option)
    return usage(`\`${name}\` has no option \`${option}\``, didYouMean(option, optionNames(definition), seeHelp));
  if (name === 'install' && message.includes('Extraneous'))
    return usage('`install` takes no source', 'to get a new one, use `skill-central add <source>`');
  const reason = (message.split('\n', 1)[0] as string)
    .replace('Not enough positional arguments', 'an argument is missing')
    .replace(/\.$/, '');
  return usage(reason.charAt(0).toLowerCase() + reason.slice(1), `usage: ${usageOf(definition)}; ${seeHelp}`);
}

export function nameOf({ path }: Definition): string {
  return path.trim().split(' ').at(-1) as string;
}

export function optionNames({ options }: Definition): string[] {
  return options.flatMap(({ definition }) => definition.match(/--[\w-]+/g) ?? []);
}

/** clipanion prints a list of arguments that may be empty as a bare `...`. */
function usageOf(definition: Definition): string {
  const item = OPTIONAL_LISTS[nameOf(definition)] ?? 'source or id';
  return oneLine(definition.usage).replace(/(?<!>) \.\.\.$/, ` [${item} ...]`);
}

function describeOption({ definition, description = '' }: Definition['options'][number]): Pair {
  return [definition.replace(' #0', ' <value>').replace(',', ', '), description];
}

function printPairs(terminal: Terminal, pairs: Pair[], leastWidth = 0): void {
  const width = Math.max(leastWidth, ...pairs.map(([name]) => name.length));
  for (const [name, about] of pairs) {
    terminal.print(`  ${name.padEnd(width)}  ${wrap(about, terminal.proseWidth, ' '.repeat(width + 4))}`);
  }
}
