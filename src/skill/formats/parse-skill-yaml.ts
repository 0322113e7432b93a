import validateSkill from '../../../schemas/skill.schema.json?validator';
import { isRecord } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { conform } from '../../support/text/schema.ts';
import { listOf, nearest } from '../../support/text/wording.ts';
import { lineOfPath, parseYaml, type YamlFile } from '../../support/text/yaml.ts';
import { estimateTokens, type Skill, type SkillArgument, tagList } from '../skill.ts';
import { withKnownKeys } from './known-keys.ts';
import { declaredArguments, placeholdersOf } from './placeholders.ts';

interface SkillDocument extends Pick<Skill, 'id' | 'name' | 'description' | 'type' | 'inputSchema'> {
  prompt?: string;
  arguments?: SkillArgument[];
  version?: string;
}

const KEYS = ['id', 'name', 'description', 'type', 'tags', 'prompt', 'inputSchema', 'arguments', 'version'];

export function parseSkillYaml(text: string, file: string): { skill: Skill; findings: Finding[] } {
  const origin: YamlFile = { text, file, code: 'BAD_SKILL' };
  const { tags, ...fields } = readFields(origin, 'as-typed');
  // A schema's `0.50` is a number, though a version's `1.10` is not.
  if (fields.inputSchema) fields.inputSchema = readFields(origin, 'standard').inputSchema;
  const document = conform<SkillDocument>(validateSkill, fields, origin);
  const body = document.prompt ?? '';
  const isTool = document.type === 'tool';
  const offered = placeholdersOf(body).map((name) => ({ name, required: false }));
  const skill: Skill = {
    id: document.id,
    name: document.name.trim(),
    description: document.description.trim(),
    type: document.type,
    format: 'yaml',
    tags: tagList(tags),
    version: document.version ?? '0.1.0',
    tokens: estimateTokens(body),
    arguments: isTool ? undefined : (document.arguments ?? offered),
    argumentsAreOffered: (!isTool && !document.arguments) || undefined,
    inputSchema: isTool ? document.inputSchema : undefined,
    body,
    allowedTools: [],
    frontMatter: {},
  };
  const unfilled = unfilledPlaceholders(skill, isTool ? 'inputSchema.properties' : 'arguments', origin);
  return { skill, findings: [...mistypedKeys(fields, origin), ...unfilled] };
}

/** In a repository most YAML and JSON files are something else. A broken one counts if it has `id:` and `type:`. */
export function declaresSkill(text: string, file: string): boolean {
  if (!/\btype["']?\s*:\s*["']?(prompt|tool)\b/i.test(text)) return false;
  try {
    const { id, type } = readFields({ text, file, code: 'BAD_SKILL' }, 'as-typed');
    return id !== undefined && (type === 'prompt' || type === 'tool');
  } catch {
    return /^id:/m.test(text) && /^type:/m.test(text);
  }
}

function readFields(origin: YamlFile, numbers: 'as-typed' | 'standard'): Record<string, unknown> {
  const value = parseYaml(origin, numbers);
  if (!isRecord(value)) {
    const hint = 'give it `id`, `name`, `description` and `type`, or start its name with `_` to have it ignored';
    const message = value === undefined ? 'is empty' : 'is not a map of keys to values';
    throw new SkillCentralError('BAD_SKILL', message, hint, { file: origin.file, line: 1 });
  }
  const fields = withKnownKeys(Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null)), KEYS);
  if (typeof fields.type === 'string') fields.type = fields.type.trim().toLowerCase();
  if (typeof fields.id === 'string') fields.id = fields.id.trim();
  return fields;
}

function mistypedKeys(fields: Record<string, unknown>, { text, file }: YamlFile): Finding[] {
  return Object.keys(fields)
    .filter((key) => !KEYS.includes(key))
    .slice(0, 20)
    .flatMap((key) =>
      nearest(key, KEYS, 1).map((meant) =>
        warning('UNKNOWN_KEY', `\`${key}\` is ignored`, `did you mean \`${meant}\`?`, {
          file,
          line: lineOfPath(text, [key]),
        }),
      ),
    );
}

function unfilledPlaceholders(skill: Skill, declaringKey: string, { text, file }: YamlFile): Finding[] {
  const declared = new Set(declaredArguments(skill).map(({ name }) => name));
  const unfilled = placeholdersOf(skill.body).filter((name) => !declared.has(name));
  if (unfilled.length === 0) return [];
  const message = `no argument fills ${listOf(unfilled.map((name) => `{{${name}}}`))}`;
  const hint = `declare it under \`${declaringKey}\``;
  return [warning('UNFILLED_PLACEHOLDER', message, hint, { file, line: lineOfPath(text, ['prompt']) })];
}
