/** All that differs between the three formats once a skill is parsed. Other code asks `formatOf`. */
import { own } from '../../support/collections.ts';
import { type Place, SkillCentralError } from '../../support/error.ts';
import { listOf } from '../../support/text/wording.ts';
import type { Arguments, Skill, SkillSummary } from '../skill.ts';
import { declaredArguments, fillPlaceholders } from './placeholders.ts';

export interface Format {
  /** An agent reads it as instructions, so it has a `SKILL.md`, if need be a generated one. A tool is only called. */
  isPrompt: boolean;
  /** It is a `SKILL.md` with any files beside it, rather than a single YAML or JSON file. */
  isFolder: boolean;
  render(skill: Skill, values: Arguments): Promise<string>;
  /** Throws for a fault that is too slow to look for in every parse. `placeOf` finds a key in the skill's file. */
  validate?(skill: Skill, placeOf: (key: string) => Place): Promise<void>;
}

export function formatOf({ format, type }: SkillSummary): Format {
  if (format === 'markdown') return MARKDOWN;
  return type === 'tool' ? YAML_TOOL : YAML_PROMPT;
}

const MARKDOWN: Format = {
  isPrompt: true,
  isFolder: true,
  render: async ({ body }) => body,
};

const YAML_PROMPT: Format = {
  isPrompt: true,
  isFolder: false,
  async render(skill, values) {
    const missing = declaredArguments(skill).filter(
      ({ name, required }) => required && own(values, name) === undefined,
    );
    if (missing.length === 0) return fillPlaceholders(skill, values);
    const message = `\`${skill.id}\` needs ${listOf(missing.map(({ name }) => name))}`;
    throw new SkillCentralError('BAD_ARGUMENTS', message, 'pass every required argument');
  },
};

const YAML_TOOL: Format = {
  isPrompt: false,
  isFolder: false,
  async render(skill, values) {
    const checked = (await import('./tool-schema.ts')).checkToolArguments(skill, values);
    if (skill.body === '') return JSON.stringify(checked, null, 2);
    // A schema can allow more properties than it names.
    return fillPlaceholders(skill, checked, { fillsUndeclared: true });
  },
  async validate(skill, placeOf) {
    (await import('./tool-schema.ts')).compileToolSchema(skill, placeOf('inputSchema'));
  },
};

/** For filtering catalog entries. */
export function isPrompt({ summary }: { summary: SkillSummary }): boolean {
  return formatOf(summary).isPrompt;
}
