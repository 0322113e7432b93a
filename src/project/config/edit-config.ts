import { isDeepStrictEqual } from 'node:util';
import {
  type Document,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  parseAllDocuments,
  parseDocument,
  visit,
  YAMLMap,
} from 'yaml';
import { compareText, isRecord, own } from '../../support/collections.ts';
import { SkillCentralError, unlessFails } from '../../support/error.ts';
import { decode, decodeLines } from '../../support/text/decode.ts';
import { CONFIG_NAME } from '../project.ts';
import { type ConfigFile, parseConfig } from './config-file.ts';
import { keyOf, spellOut } from './spell-out.ts';

const NEW_FILE = '# Skill layers and sources. `skill-central install` restores what skill-central.lock pins.\n';

/**
 * The config file with the step from `before` to `after` made in place. Comments and line ends stay.
 * The result is read back, and refused unless it means `after`.
 */
export function editConfig(
  bytes: Buffer | undefined,
  before: ConfigFile,
  after: ConfigFile,
  file = CONFIG_NAME,
): string {
  const text = bytes ? decodeLines(bytes) : NEW_FILE;
  const means = (yaml: string, config: ConfigFile): boolean =>
    isDeepStrictEqual(plain(parseConfig(yaml, file)), plain(parseConfig(JSON.stringify(config), file)));
  const attempt = (prepare?: (document: Document) => void): string | undefined =>
    unlessFails(() => {
      const edited = editText(text, before, after, prepare);
      return means(edited, after) ? edited : undefined;
    });
  // An edit under an anchor reaches every alias of it, and a merged key cannot be deleted.
  // So aliases and merges are written out in full, but only where the plain edit gives a wrong result.
  const edited = attempt() ?? attempt(spellOut);
  if (edited !== undefined) return bytes && decode(bytes).includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
  if (!means(text, before))
    throw new SkillCentralError('BUSY', 'was changed while the command ran', 'run the command again', { file });
  const hint =
    'write it as plain YAML, with no anchors, tags or directives, or make the change by hand and run `skill-central install`';
  throw new SkillCentralError('BAD_CONFIG', 'cannot be edited so that it reads back as meant', hint, { file });
}

function plain(config: ConfigFile): unknown {
  return JSON.parse(JSON.stringify(config));
}

function editText(text: string, before: ConfigFile, after: ConfigFile, prepare?: (document: Document) => void): string {
  const [start, end] = rangeOfConfig(text);
  const document: Document = parseDocument(text.slice(start, end), { merge: true });
  if (!isMap(document.contents)) {
    if (isScalar(document.contents)) document.comment = document.contents.comment ?? null;
    document.contents = new YAMLMap();
  }
  prepare?.(document);
  // Printing would turn a commit such as 1234e56 into 1.234e+59.
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' && node.source && String(node.value) !== node.source) node.value = node.source;
    },
  });
  editMap(document, document.contents as YAMLMap, before, after, []);
  const edited = document
    .toString({ lineWidth: 0, flowCollectionPadding: true })
    .replace(/^(\s*(?:- )?[\w.-]+: )\[ (.*) \]$/gm, '$1[$2]');
  return text.slice(0, start) + edited + text.slice(end);
}

/** A stray `---` starts an empty document. Those before and after the config stay as they are. */
function rangeOfConfig(text: string): [start: number, end: number] {
  const documents = parseAllDocuments(text);
  const position = Math.max(
    0,
    documents.findIndex(({ contents }) => isMap(contents)),
  );
  const [start = 0, , end = 0] = documents[position]?.range ?? [];
  return [position > 0 ? text.lastIndexOf('\n', start) + 1 : 0, documents[position + 1] ? end : text.length];
}

function editMap(document: Document, map: YAMLMap, before: object, after: object, path: string[]): void {
  const field = (record: object, key: string): unknown => own(record as Record<string, unknown>, key);
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, wanted] = [field(before, key), field(after, key)];
    if (JSON.stringify(old) === JSON.stringify(wanted)) continue;
    const pair = map.items.find((item) => keyOf(item) === key);
    const node = pair?.value;
    if (wanted === undefined) map.items = map.items.filter((item) => item !== pair);
    else if (isMap(node) && isRecord(old) && isRecord(wanted)) editMap(document, node, old, wanted, [...path, key]);
    else if (isSeq(node) && Array.isArray(wanted)) {
      node.items = wanted.map(
        (item) => node.items.find((kept) => isScalar(kept) && kept.value === item) ?? nodeFor(document, item, 3),
      );
    } else if (isScalar(node) && node.value !== null && typeof wanted === 'string') node.value = wanted;
    else if (pair) pair.value = Object.assign(nodeFor(document, wanted, path.length), commentOf(node));
    else insert(map, document.createPair(key, nodeFor(document, wanted, path.length)), path.join() === 'sources');
  }
  if (path.length <= 1 && map.items.length > 0) map.flow = false;
}

function insert(map: YAMLMap, pair: Pair, sorted: boolean): void {
  const next = sorted ? map.items.findIndex((item) => compareText(keyOf(item), keyOf(pair)) > 0) : -1;
  // The library gives a comment above the first key to the map, though it is about that key.
  const first = map.items[0]?.key;
  if (next === 0 && map.commentBefore && isScalar(first))
    [first.commentBefore, map.commentBefore] = [map.commentBefore, null];
  map.items.splice(next === -1 ? map.items.length : next, 0, pair);
}

/** Lists of words, layers and single overrides each take one line. */
function nodeFor(document: Document, value: unknown, depth: number): object {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Seq(_, list) {
      list.flow = list.items.length <= 8 && list.items.every(isScalar);
    },
    Map(key, map, ancestors) {
      map.flow = typeof key === 'number' || depth + ancestors.filter(isMap).length >= 3;
    },
  });
  return node;
}

function commentOf(node: unknown): { commentBefore?: string } {
  return isScalar(node) && node.comment ? { commentBefore: node.comment } : {};
}
