import fs from 'node:fs';
import path from 'node:path';
import { readNativeList } from '../project/native-list.ts';
import { hasCode } from '../support/error.ts';
import { type Catalog, winnerOf } from './catalog.ts';

/** The winners that we have linked into one of these folders of the project. */
export function nativeIds(catalog: Catalog, folders: readonly string[]): Set<string> {
  const linked = folders
    .map((folder) => path.join(catalog.project.root, folder))
    .flatMap((folder) => listedIn(folder).filter((id) => fs.existsSync(path.join(folder, id))));
  // If a personal skill has come to win the id, the link shows the wrong copy, so MCP must still list the winner.
  return new Set(linked.filter((id) => winnerOf(catalog, id)?.layer.scope === 'project'));
}

/** Without the list a skill is offered twice, which is better than a server that fails. */
function listedIn(folder: string): string[] {
  try {
    return [...readNativeList(folder)];
  } catch (error) {
    if (hasCode(error, 'SYSTEM', 'EACCES')) return [];
    throw error;
  }
}
