/**
 * The folders that the user allows each project to read. They are kept in the user's scope, where no clone can
 * write, and apart from its config, in which older releases refuse a key that they do not know.
 */
import fs from 'node:fs';
import path from 'node:path';
import { isRecord, own } from '../support/collections.ts';
import { landingPath } from '../support/disk/files.ts';
import { unlessFails } from '../support/error.ts';
import { type Project, userProject } from './project.ts';

export function trustFileOf({ context }: Project): string {
  return path.join(userProject(context).root, 'trust.json');
}

/** Real paths. A file that cannot be read allows nothing. */
export function trustedFolders(project: Project): string[] {
  const folders = unlessFails(() => own(parseTrust(fs.readFileSync(trustFileOf(project))), landingPath(project.root)));
  return Array.isArray(folders) ? folders.filter((one) => typeof one === 'string' && path.isAbsolute(one)) : [];
}

/** The folders by each project's real path. */
export function parseTrust(bytes: Buffer | undefined): Record<string, unknown> {
  const value = unlessFails((): unknown => JSON.parse(bytes?.toString() ?? '{}'));
  return isRecord(value) ? value : {};
}
