import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { isRecord } from '../../support/collections.ts';
import { parseToml } from '../../support/text/toml.ts';
import { type ConfigFormat, unreadable } from './config-format.ts';

/** No TOML library keeps comments, so our table is cut out and put in as text, and the result is checked by parsing. */
export const tomlFormat: ConfigFormat = {
  read(text, [serversKey, name], file) {
    const servers = parseToml(text, file, 'BAD_CLIENT_CONFIG')[serversKey];
    return isRecord(servers) ? servers[name] : undefined;
  },
  write(text, [serversKey, name], value, file) {
    const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
    const ourHeader = new RegExp(`^\\s*\\[\\s*["']?${serversKey}["']?\\s*\\.\\s*["']?${name}["']?\\s*[\\].]`);
    const tableText = value && stringify({ [serversKey]: { [name]: value } });
    const table = tableText?.trim().split('\n') ?? [];
    const lines: string[] = [];
    let isInOurs = false;
    for (const line of text.split(/\r?\n/)) {
      if (/^\s*\[/.test(line)) isInOurs = ourHeader.test(line);
      if (isInOurs) lines.push(...table.splice(0));
      if (!isInOurs || /^\s*(#|$)/.test(line)) lines.push(line);
    }
    const kept = lines.join(lineBreak).trimEnd();
    const edited = [kept, table.join(lineBreak)]
      .filter(Boolean)
      .join(lineBreak + lineBreak)
      .replace(/(?<=.)$/s, lineBreak);

    const withEntry = (document: Record<string, unknown>, entry: unknown): unknown =>
      JSON.parse(JSON.stringify({ ...document, [serversKey]: { ...(document[serversKey] as object), [name]: entry } }));
    const isRight = (): boolean =>
      isDeepStrictEqual(
        withEntry(parseToml(text, file, 'BAD_CLIENT_CONFIG'), value),
        withEntry(parse(edited), tomlFormat.read(edited, [serversKey, name], file)),
      );
    try {
      if (isRight()) return edited;
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
    }
    const why = `\`${serversKey}\` is written inline; give each server a \`[${serversKey}.<name>]\` table`;
    throw unreadable(why, { file });
  },
};
