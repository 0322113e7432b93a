export interface SkillArgument {
  name: string;
  description?: string | undefined;
  required?: boolean | undefined;
}

/** The values that a caller gives for a skill's arguments, by name. */
export type Arguments = Readonly<Record<string, unknown>>;

/** What listings need of a skill. It is plain data, small enough to index. */
export interface SkillSummary {
  id: string;
  name: string;
  description: string;
  type: 'prompt' | 'tool';
  /** `markdown` is a `SKILL.md`; `yaml` covers JSON too. `formatOf` says what follows from this and `type`. */
  format: 'markdown' | 'yaml';
  tags: string[];
  version: string;
  /** Roughly what loading it costs an agent. */
  tokens: number;
  arguments?: SkillArgument[] | undefined;
  inputSchema?: Record<string, unknown> | undefined;
  /** Only a person may invoke it. */
  promptOnly?: boolean | undefined;
}

/** A skill, whichever way it was packaged. */
export interface Skill extends SkillSummary {
  body: string;
  /** The author declared no arguments, so a placeholder that gets no value stays as written. */
  argumentsAreOffered?: boolean | undefined;
  allowedTools: string[];
  /** Every key of a `SKILL.md`'s front matter, known to us or not. */
  frontMatter: Record<string, unknown>;
}

export interface SkillFile {
  /** Relative to the skill, with `/`. */
  path: string;
  bytes: Buffer;
  executable: boolean;
}

export type Packaging = 'folder' | 'file' | 'archive';

export const SKILL_MD = 'SKILL.md';

export function isSkillMd(name: string): boolean {
  return name.toLowerCase() === 'skill.md';
}

export function packagingOfFile(name: string): Exclude<Packaging, 'folder'> | undefined {
  if (/\.(ya?ml|json)$/i.test(name)) return 'file';
  return /\.(zip|skill)$/i.test(name) ? 'archive' : undefined;
}

/** A path to a `SKILL.md` means its folder. */
export function withoutSkillMd(path: string): string {
  return path.replace(/(^|\/)skill\.md$/i, '');
}

/** The path that defines the skill, among the paths of its files. */
export function mainFileOf(paths: readonly string[]): string | undefined {
  return paths.includes(SKILL_MD) ? SKILL_MD : (paths.find(isSkillMd) ?? (paths.length === 1 ? paths[0] : undefined));
}

/** Four bytes of UTF-8 make about one token. A tokenizer would be closer, but too slow to index with. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

export function isId(text: string): boolean {
  return text.length <= 128 && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(text);
}

export function slug(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 100)
    .replace(/^-|-$/g, '');
}

/** Values that may be repeated, or given once with commas. The commas of a glob such as `{a,b}` stay. */
export function commaList(values: readonly string[] = []): string[] {
  return tagList(values.flatMap((value) => (value.includes('{') ? value : value.split(','))));
}

/** One string counts as a list, split at commas; entries that are not text are dropped. */
export function tagList(value: unknown): string[] {
  const entries: unknown[] = typeof value === 'string' ? value.split(',') : Array.isArray(value) ? value : [];
  return [...new Set(entries.flatMap((entry) => (typeof entry === 'string' && entry.trim()) || []))];
}
