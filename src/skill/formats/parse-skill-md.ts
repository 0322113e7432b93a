import { isRecord } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { deriveId } from '../discovery/derive-id.ts';
import { estimateTokens, isId, type Skill, tagList } from '../skill.ts';
import { type FrontMatter, parseFrontMatter } from './front-matter.ts';
import { withKnownKeys } from './known-keys.ts';
import { misspeltKeys } from './misspelt-keys.ts';

const SPEC_KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools'];
const KNOWN_KEYS = [...SPEC_KEYS, 'disable-model-invocation', 'tags', 'version', 'hooks'];

export function parseSkillMd(text: string, file: string, folderName: string): { skill: Skill; findings: Finding[] } {
  const frontMatter = parseFrontMatter(text, file);
  if (!frontMatter) {
    const hint = 'start the file with `name:` and `description:` between two `---` lines';
    throw new SkillCentralError('BAD_SKILL', 'has no front matter', hint, { file, line: 1 });
  }
  const fields = withKnownKeys(frontMatter.fields, KNOWN_KEYS);
  const description = textOf(fields.description);
  const misspelt = misspeltKeys(Object.keys(frontMatter.fields));
  if (description === '') {
    const typo = misspelt.find(({ meant }) => meant === 'description');
    const place = { file, line: frontMatter.lines.get(typo?.key.toLowerCase() ?? 'description') ?? 1 };
    throw new SkillCentralError(
      'BAD_SKILL',
      'has no `description`',
      typo && fields.description === undefined
        ? `correct \`${typo.key}\``
        : 'say what the skill does and when to use it',
      place,
    );
  }
  const name = textOf(fields.name);
  const id = deriveId(name, folderName);
  const metadata = isRecord(fields.metadata) ? fields.metadata : {};
  const skill: Skill = {
    id,
    name: name || id,
    description,
    type: 'prompt',
    format: 'markdown',
    tags: tagList(fields.tags ?? metadata.tags),
    version: textOf(fields.version ?? metadata.version) || '0.1.0',
    tokens: estimateTokens(frontMatter.body),
    promptOnly: isYes(fields['disable-model-invocation']) || undefined,
    body: frontMatter.body.replace(/^\n+/, ''),
    allowedTools: toolList(fields['allowed-tools']),
    frontMatter: fields,
  };
  const typos = misspelt.map(({ key, meant }) =>
    warning('UNKNOWN_KEY', `\`${key}\` is not a key that clients know`, `did you mean \`${meant}\`?`, {
      file,
      line: frontMatter.lines.get(key.toLowerCase()) ?? 1,
    }),
  );
  return { skill, findings: [...specBreaches({ ...frontMatter, fields }, file, folderName), ...typos] };
}

export function isYes(value: unknown): boolean {
  return /^(true|yes|on)$/i.test(textOf(value));
}

function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value).trim()
    : '';
}

/** A list, or text split at commas and spaces, but never inside parentheses. */
function toolList(value: unknown): string[] {
  if (Array.isArray(value)) return tagList(value);
  const tools = [''];
  let depth = 0;
  for (const character of textOf(value).replace(/^\[(.*)\]$/s, '$1')) {
    if (character === '(') depth++;
    if (character === ')' && depth > 0) depth--;
    if (depth === 0 && /[\s,]/.test(character)) tools.push('');
    else tools[tools.length - 1] += character;
  }
  return tools.filter(Boolean);
}

/** The rules of agentskills.io. We read past a breach, but stricter clients may not. */
function specBreaches({ fields, lines, isPlainYaml }: FrontMatter, file: string, folder: string): Finding[] {
  const name = textOf(fields.name);
  const description = textOf(fields.description);
  const { metadata } = fields;
  const isTextMap = isRecord(metadata) && Object.values(metadata).every((value) => typeof value === 'string');
  const rules: [broken: boolean, key: string, message: string, hint: string][] = [
    [
      !isPlainYaml,
      '',
      'the front matter is not plain YAML at the top of the file',
      'quote values that hold `:` or `#`',
    ],
    [!isId(name) || name.length > 64, 'name', '`name` is not kebab-case of at most 64 characters', 'correct it'],
    [isId(name) && name !== folder, 'name', `\`name\` differs from the folder \`${folder}\``, 'make them the same'],
    [description.length > 1024, 'description', '`description` is over 1,024 characters', 'shorten it'],
    [
      textOf(fields.compatibility).length > 500,
      'compatibility',
      '`compatibility` is over 500 characters',
      'shorten it',
    ],
    [metadata !== undefined && !isTextMap, 'metadata', '`metadata` must map text to text', 'quote its values'],
  ];
  return rules
    .filter(([broken]) => broken)
    .map(([, key, message, hint]) => warning('SPEC', message, hint, { file, line: lines.get(key) ?? 1 }));
}
