import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { lineAt } from '../../support/text/wording.ts';
import { type ConfigFormat, type EntryKeys, unreadable } from './config-format.ts';

/** JSON with comments, edited by splicing text: jsonc-parser's own `modify` can drop a neighbour's comment. */
export const jsonFormat: ConfigFormat = {
  read(text, keys, file) {
    const node = findNodeAtLocation(parse(text, keys, file), keys);
    return node && (JSON.parse(JSON.stringify(getNodeValue(node))) as unknown);
  },
  write(original, keys, value, file) {
    const text = isBlank(original) ? `${original}{}\n` : original;
    const root = parse(text, keys, file);
    const [servers, existing] = [findNodeAtLocation(root, [keys[0]]), findNodeAtLocation(root, keys)];
    if (value === undefined) return existing?.parent ? removeProperty(text, existing.parent) : original;
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    if (existing) return splice(text, existing.offset, existing.length, print(value, unit, 2));
    return servers
      ? addProperty(text, servers, keys[1], value, unit, 2)
      : addProperty(text, root, keys[0], { [keys[1]]: value }, unit, 1);
  },
};

function parse(text: string, [serversKey]: EntryKeys, file: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(isBlank(text) ? '{}' : text, errors, { allowTrailingComma: true });
  if (errors[0]) throw unreadable(printParseErrorCode(errors[0].error), { file, line: lineAt(text, errors[0].offset) });
  if (root?.type !== 'object') throw unreadable('it is not an object', { file, line: 1 });
  const servers = findNodeAtLocation(root, [serversKey]);
  if (servers && servers.type !== 'object')
    throw unreadable(`\`${serversKey}\` is not an object`, { file, line: lineAt(text, servers.offset) });
  return root;
}

/** The property goes in first, since there no other line needs a new comma. */
function addProperty(text: string, object: Node, key: string, value: unknown, unit: string, depth: number): string {
  const afterBrace = object.offset + 1;
  const comment = /^[ \t]*\/\/[^\r\n]*/.exec(text.slice(afterBrace))?.[0] ?? '';
  const isEmpty = object.children?.length === 0;
  const lineBreak = /^[ \t]*\r?\n/.test(text.slice(afterBrace + comment.length))
    ? ''
    : `\n${unit.repeat(isEmpty ? depth - 1 : depth)}`;
  const property = `\n${unit.repeat(depth)}${JSON.stringify(key)}: ${print(value, unit, depth)}${isEmpty ? '' : ','}${lineBreak}`;
  return splice(text, afterBrace + comment.length, 0, property);
}

function removeProperty(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const start = text.slice(0, property.offset).replace(/\r?\n[ \t]*$/, '').length;
  const end = property.offset + property.length;
  const comma = commaAfter(text, end);
  // The line before may end in a `//` comment, so its line break stays unless another follows the property.
  const keepsBreak = !/^,?[ \t]*\r?\n/.test(text.slice(end));
  const from = keepsBreak ? property.offset : start;
  if (comma !== undefined) return splice(splice(text, comma, 1, ''), from, end - from, '');
  const without = splice(text, from, end - from, '');
  const before = previous && commaAfter(text, previous.offset + previous.length);
  return before === undefined ? without : splice(without, before, 1, '');
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Empty, or nothing but comments. */
function isBlank(text: string): boolean {
  const scanner = createScanner(text, true);
  scanner.scan();
  return scanner.getTokenOffset() >= text.length;
}

function print(value: unknown, unit: string, depth: number): string {
  return JSON.stringify(value, null, unit)
    .replace(/\[\n\s+((?:".*",?\n\s*)+)\]/g, (_, items: string) => `[${items.trim().replace(/,\n\s*/g, ', ')}]`)
    .replaceAll('\n', `\n${unit.repeat(depth)}`);
}

function splice(text: string, offset: number, length: number, insertion: string): string {
  const inserted = text.includes('\r\n') ? insertion.replaceAll('\n', '\r\n') : insertion;
  return text.slice(0, offset) + inserted + text.slice(offset + length);
}
