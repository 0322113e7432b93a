import fs from 'node:fs';
import path from 'node:path';
import type { Client } from '../../project/clients.ts';
import { type Project, shown } from '../../project/project.ts';
import { isRecord } from '../../support/collections.ts';
import { readIfThere } from '../../support/disk/files.ts';
import { decode } from '../../support/text/decode.ts';
import { jsonFormat } from './json-file.ts';
import { SERVER_NAME } from './server-command.ts';
import { tomlFormat } from './toml-file.ts';

/** A client's MCP config. */
export interface ClientFile {
  file: string;
  /** It lies in the project, and so goes to every teammate. */
  isCommitted: boolean;
  text: string;
  /** Our entry in it. Throws if the file cannot be parsed. */
  entry(): Record<string, unknown> | undefined;
  withEntry(entry: Record<string, unknown> | undefined): string;
}

export function openClientFile(project: Project, client: Client, inUserFile = project.global): ClientFile {
  const usual =
    client.projectFile && !inUserFile ? path.join(project.root, client.projectFile) : client.userFile(project.context);
  // OpenCode also reads its config from a `.jsonc` file.
  const file = !fs.existsSync(usual) && fs.existsSync(`${usual}c`) ? `${usual}c` : usual;
  const text = decode(readIfThere(file) ?? Buffer.alloc(0));
  const format = file.endsWith('.toml') ? tomlFormat : jsonFormat;
  const keys: [string, string] = [client.serversKey, SERVER_NAME];
  return {
    file,
    text,
    isCommitted: client.projectFile !== undefined && !inUserFile,
    entry() {
      const entry = format.read(text, keys, shown(project, file));
      return isRecord(entry) ? entry : undefined;
    },
    withEntry: (entry) => format.write(text, keys, entry, shown(project, file)),
  };
}

export function commandOf(entry: Record<string, unknown>): string[] {
  return [entry.command, entry.args].flat().filter((word) => typeof word === 'string');
}
