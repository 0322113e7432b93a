import {
  CORE_SCHEMA,
  defineScalarTag,
  EVENT_ID,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  loadAll,
  mergeTag,
  NOT_RESOLVED,
  parseEvents,
  type ScalarTagDefinition,
  YAMLException,
} from 'js-yaml';
import { type ErrorCode, SkillCentralError } from '../error.ts';
import { enforceLimit } from '../limits.ts';
import { lineAt } from './wording.ts';

export interface YamlFile {
  text: string;
  file: string;
  /** The error code for a fault in this file. */
  code: ErrorCode;
}

const STANDARD = CORE_SCHEMA.withTags(mergeTag);

/** Reads a number only where nothing is lost, so that version `1.10` and commit `1234e56` stay text. */
const AS_TYPED = STANDARD.withTags([intCoreTag, floatCoreTag].map(losslessOnly));

/** Parses YAML, and so JSON. An empty file is `undefined`. */
export function parseYaml({ text, file, code }: YamlFile, numbers: 'as-typed' | 'standard' = 'as-typed'): unknown {
  let documents: unknown[];
  try {
    documents = loadAll(text, { schema: numbers === 'standard' ? STANDARD : AS_TYPED }).filter((one) => one !== null);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark && Math.min(error.mark.line + 1, lineAt(text, text.trimEnd().length));
    throw new SkillCentralError(code, error.reason, syntaxHint(text), { file, line });
  }
  if (documents.length > 1) {
    throw new SkillCentralError(code, 'holds more than one YAML document', 'remove the `---` between them', { file });
  }
  if (text.includes('&') && text.includes('*')) refuseAliasBomb(documents, text.length, file);
  return documents[0];
}

/** The line of the value at `path`, or of the nearest value around it. */
export function lineOfPath(text: string, path: readonly string[]): number {
  const open: { isMapping: boolean; children: number; key: string; onPath: boolean }[] = [];
  let offset = 0;
  for (const event of parseEvents(text, {})) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.POP) {
      open.pop();
      continue;
    }
    const parent = open.at(-1);
    const start = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : event.anchorStart;
    let onPath = true;
    if (parent) {
      const isKey = parent.isMapping && parent.children % 2 === 0;
      if (isKey && event.type === EVENT_ID.SCALAR) parent.key = getScalarValue(text, event);
      if (!parent.isMapping) parent.key = String(parent.children);
      onPath = parent.onPath && parent.key === path[open.length - 1];
      if (onPath && (isKey || !parent.isMapping)) offset = start;
      parent.children++;
    }
    if ('start' in event) open.push({ isMapping: event.type === EVENT_ID.MAPPING, children: 0, key: '', onPath });
  }
  return lineAt(text, offset);
}

/** The usual causes cannot be seen in an editor, and the parser's own words do not name them. */
function syntaxHint(text: string): string {
  const causes: [RegExp, string][] = [
    [/^```/m, 'a Markdown code fence'],
    [/\u00a0/, 'a no-break space'],
    [/^[ \t]*\/[/*]/m, 'a `//` comment, which JSON and YAML do not allow'],
  ];
  for (const [pattern, cause] of causes) {
    const offset = text.search(pattern);
    if (offset !== -1) return `line ${lineAt(text, offset)} has ${cause}`;
  }
  return 'fix the syntax at or just above that line';
}

function losslessOnly(tag: ScalarTagDefinition<number>): ScalarTagDefinition<number> {
  return defineScalarTag(tag.tagName, {
    ...tag,
    resolve(source, isExplicit, tagName) {
      const value = tag.resolve(source, isExplicit, tagName);
      return isExplicit || String(value) === source ? value : NOT_RESOLVED;
    },
  });
}

/** Aliases cost the parser nothing, but code that walks the result visits every copy. */
function refuseAliasBomb(root: unknown, textLength: number, file: string): void {
  const pending = [root];
  let added = -textLength;
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === 'string') added += value.length;
    if (typeof value === 'object' && value !== null) {
      for (const child of Object.values(value)) {
        pending.push(child);
        added++;
      }
    }
    enforceLimit('aliasValues', added, file);
  }
}
