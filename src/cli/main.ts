import os from 'node:os';
import { type BaseContext, Cli, type Command, type Definition } from 'clipanion';
import { own } from '../support/collections.ts';
import { type ErrorCode, SkillCentralError, toError } from '../support/error.ts';
import { VERSION } from '../support/package-info.ts';
import { didYouMean } from '../support/text/wording.ts';
import type { CliContext } from './base-command.ts';
import { COMMANDS } from './command-table.ts';
import { ConsoleReporter } from './output/console-reporter.ts';
import { printCommandHelp, printOverview, usageError } from './output/help.ts';
import { Terminal } from './output/terminal.ts';

const EXIT_CODES: Partial<Record<ErrorCode, number>> = { USAGE: 2, INTERRUPTED: 130 };
const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };
/** How long a watcher or an open input may keep a finished command alive. */
const STRAGGLERS_MS = 50;

export async function main(): Promise<void> {
  const words = process.argv.slice(2);
  const terminal = new Terminal();
  const reporter = new ConsoleReporter(terminal);
  const interruption = new AbortController();
  let exitCode: number | undefined;
  // A command calls this once it has something to clean up. Until then a signal ends the process at once.
  const catchSignals = (): void => {
    for (const [signal, code] of Object.entries(SIGNALS)) {
      process.once(signal, () => {
        exitCode = code;
        interruption.abort(new SkillCentralError('INTERRUPTED', 'interrupted', 'run the command again to finish'));
      });
    }
  };

  try {
    const context = {
      cwd: process.cwd(),
      home: os.homedir(),
      env: process.env,
      reporter,
      interactive: terminal.isInteractive,
      signal: interruption.signal,
    };
    const result = await run(words, { core: context, terminal, reporter, catchSignals });
    reporter.finish();
    await terminal.flush();
    if (terminal.failure) throw terminal.failure;
    exitCode ??= result;
  } catch (thrown) {
    const error = toError(interruption.signal.reason ?? thrown);
    reporter.fail(error);
    if (words.includes('--json'))
      terminal.json({ error: { code: error.code, message: error.message, hint: error.hint } });
    exitCode ??= EXIT_CODES[error.code] ?? 1;
  }
  await terminal.flush();
  exit(exitCode);
}

/**
 * `process.exit` waits for V8's compiler threads, and hangs for good if one of them is waiting for a garbage collection.
 * That is common from Node 24, so there the process is left to end by itself. On older versions that only takes longer.
 */
function exit(code: number): void {
  process.exitCode = code;
  if (Number.parseInt(process.versions.node, 10) < 24) process.exit();
  setTimeout(() => process.exit(), STRAGGLERS_MS).unref();
}

async function run(words: string[], context: Omit<CliContext, keyof BaseContext | 'definitions'>): Promise<number> {
  const { terminal } = context;
  const position = words.findIndex((word, index) => !word.startsWith('-') && words[index - 1] !== '--project');
  const [name, rest] = [words[position], words.filter((_, index) => index !== position)];
  if (name === 'help') return run([...rest, '--help'], context);
  if (name === undefined) {
    const [unknown] = words.filter((word) => !/^(-[hvV]|--help|--version)$/.test(word));
    if (unknown) throw new SkillCentralError('USAGE', `\`${unknown}\` needs a command`, 'see `skill-central --help`');
    if (words.some((word) => /v/i.test(word))) terminal.print(VERSION);
    else printOverview(terminal, await definitions());
    return 0;
  }
  const load = own(COMMANDS, name);
  if (!load) {
    const hint = didYouMean(name, Object.keys(COMMANDS), 'see `skill-central --help`');
    throw new SkillCentralError('USAGE', `there is no command \`${name}\``, hint);
  }

  const cli = await cliOf({ [name]: load });
  const definition = (): Definition => cli.definitions()[0] as Definition;
  const options = rest.includes('--') ? rest.slice(0, rest.indexOf('--')) : rest;
  if (options.includes('-h') || options.includes('--help')) {
    printCommandHelp(terminal, definition());
    return 0;
  }
  let command: Command<CliContext>;
  try {
    command = cli.process([name, ...rest], context as CliContext);
  } catch (error) {
    throw usageError(error as Error, definition(), name);
  }
  // `cli.run` is not used, since it prints errors to stdout.
  command.context = { ...context, definitions } as CliContext;
  return (await command.execute()) ?? 0;
}

async function definitions(): Promise<Definition[]> {
  return (await cliOf(COMMANDS)).definitions();
}

/** Loads these commands, and gives each its name from the table. */
async function cliOf(commands: typeof COMMANDS): Promise<Cli<CliContext>> {
  const cli = new Cli<CliContext>({ binaryName: 'skill-central', enableColors: false });
  for (const [name, load] of Object.entries(commands))
    cli.register(Object.assign((await load()).default, { paths: [[name]] }));
  return cli;
}
