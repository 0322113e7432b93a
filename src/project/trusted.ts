/**
 * The folders that the user allows each project to read. They are kept in the user's scope, where no clone can
 * write, and apart from its config, in which older releases refuse a key that they do not know.
 */
import fs from 'node:fs';
import path from 'node:path';
import { isRecord, own } from '../support/collections.ts';
import { landingPath } from '../support/disk/files.ts';
import { type Project, userScope } from './project.ts';

export function trustFileOf({ context }: Project): string {
  return path.join(userScope(context).root, 'trust.json');
}

/** Real paths. A file that cannot be read allows nothing. */
export function trustedFolders(project: Project): string[] {
  try {
    const folders = own(parseTrust(fs.readFileSync(trustFileOf(project))), landingPath(project.root));
    return Array.isArray(folders) ? folders.filter((one) => typeof one === 'string' && path.isAbsolute(one)) : [];
  } catch {
    return [];
  }
}

/** The folders by each project's real path. */
export function parseTrust(bytes: Buffer | undefined): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(bytes?.toString() ?? '{}');
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}
