import { type BaseContext, Command, type Definition, Option } from 'clipanion';
import { locateProject, type Project } from '../project/project.ts';
import type { Context } from '../support/context.ts';
import { SkillCentralError } from '../support/error.ts';
import { didYouMean, listOf } from '../support/text/wording.ts';
import type { ConsoleReporter } from './output/console-reporter.ts';
import type { Terminal } from './output/terminal.ts';

export interface CliContext extends BaseContext {
  core: Context;
  terminal: Terminal;
  reporter: ConsoleReporter;
  /** Makes Ctrl-C stop the work through `core.signal`, so that it can clean up. */
  catchSignals(): void;
  definitions(): Promise<Definition[]>;
}

export const CATEGORY = {
  manage: 'Manage shared skills',
  browse: 'Look around',
  author: 'Write and check',
  serve: 'Serve and set up',
};

/** The options that mean the same everywhere. */
export abstract class BaseCommand extends Command<CliContext> {
  global = Option.Boolean('-g,--global', false, { description: 'Use your own scope, in ~/.skill-central' });
  root = Option.String('--project', { description: "The project's folder; by default the nearest one upward" });
  json = Option.Boolean('--json', false, { description: 'Print the result as JSON' });
  yes = Option.Boolean('-y,--yes', false, { description: 'Ask nothing' });

  protected get terminal(): Terminal {
    return this.context.terminal;
  }

  protected project(core: Context = this.context.core): Project {
    const scope = { project: this.root, global: this.global };
    const project = locateProject(core, scope);
    this.terminal.scope = scope;
    return project;
  }

  /** For a command that writes or fetches, and so must clean up after Ctrl-C. */
  protected projectToChange(): Project {
    this.context.catchSignals();
    return this.project();
  }

  /** Prints the result as JSON, or else for people. */
  protected async report(result: object, forPeople: () => void | Promise<void>): Promise<void> {
    if (this.json) this.terminal.json(result);
    else await forPeople();
  }
}

export function keyValuePairs(option: string, values: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    values.map((pair) => {
      const at = pair.indexOf('=');
      if (at < 1) throw new SkillCentralError('USAGE', `\`${option} ${pair}\` has no \`=\``, `write \`${option} a=b\``);
      return [pair.slice(0, at), pair.slice(at + 1)];
    }),
  );
}

export function oneOf<T extends string>(what: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((one) => one === value.toLowerCase());
  if (choice) return choice;
  throw badValue(what, value, didYouMean(value, choices, `use one of ${listOf(choices)}`));
}

export function wholeNumber(option: string, value: string, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw badValue(`\`${option}\``, value, `give a whole number from ${least}`);
}

function badValue(what: string, value: string, hint: string): SkillCentralError {
  return new SkillCentralError('USAGE', `\`${value}\` is not a value for ${what}`, hint);
}
