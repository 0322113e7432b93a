/**
 * Some agents load a skill's folder as a plugin when they find a manifest in it, and start its hooks and servers unasked.
 * A manifest is held back whatever it says, so a key or a part that we do not know cannot run.
 */
import { isRecord } from '../../support/collections.ts';
import { unlessFails } from '../../support/error.ts';
import { decode } from '../../support/text/decode.ts';
import { isSkillMd, type SkillFile } from '../skill.ts';
import { nameOf, parentOf } from '../trees/file-tree.ts';

/** The scan's code for a plugin, which the lock lists once a person has accepted it. */
export const PLUGIN = 'PLUGIN';

/** Any agent's hidden plugin folder, or a manifest or list of servers that lies at the top or in a hidden folder. */
const MANIFEST = /^\.[^/]*plugin[^/]*(\/|$)|^(\..*\/)?\.?(plugin|mcp|lsp|[\w-]+-extension)\.jsonc?$/;
/** Files that an agent loads once there is a manifest, though the manifest does not name them. */
const TRIGGER = /^(hooks\.json|(hooks|monitors)\/[^/]+\.json)$/;
/** An agent loads these too, but the skill itself may need them. */
const SHARED_PART = /^(settings\.json$|bin\/)/;
const DESCRIBING_KEY =
  /^(\$schema|name|displayName|description|version|author|homepage|repository|license|keywords|skills)$/;

export interface Plugin {
  /** The files that stay out of native folders until the plugin is accepted, a manifest first. */
  files: [SkillFile, ...SkillFile[]];
  /** False if all that we see is a description. */
  mayRun: boolean;
}

export function pluginIn(files: readonly SkillFile[]): Plugin | undefined {
  const paths = files.map(({ path }) => path);
  const matching = (pattern: RegExp): SkillFile[] => {
    const matched = pathsMatching(paths, pattern);
    return files.filter(({ path }) => matched.has(path));
  };
  const [manifest, ...otherManifests] = matching(MANIFEST);
  if (!manifest) return undefined;
  const [triggers, shared] = [matching(TRIGGER), matching(SHARED_PART)];
  const all = new Set([manifest, ...otherManifests, ...triggers, ...shared]);
  const isNamedBySkill = ({ path }: SkillFile): boolean =>
    files.some((file) => !all.has(file) && file.bytes.includes(nameOf(path)));
  return {
    files: [manifest, ...otherManifests, ...triggers, ...(shared.some(isNamedBySkill) ? [] : shared)],
    mayRun: triggers.length + shared.length > 0 || ![manifest, ...otherManifests].every(onlyDescribes),
  };
}

export function withoutPlugin(files: readonly SkillFile[]): SkillFile[] {
  const held = new Set(pluginIn(files)?.files);
  return files.filter((file) => !held.has(file));
}

/** Whether a skill with these paths is a plugin too. A hidden folder may stand for the files in it. */
export function hasManifest(paths: readonly string[]): boolean {
  return pathsMatching(paths, MANIFEST).size > 0;
}

/** Matches from the skill's folder and from each skill nested in it, as a file system that ignores case would. */
function pathsMatching(paths: readonly string[], pattern: RegExp): Set<string> {
  const nested = new Set(paths.filter((path) => isSkillMd(nameOf(path))).map(parentOf));
  const matchesFrom = (folder: string, path: string): boolean => {
    const test = (below: string): boolean => pattern.test(below.normalize('NFKC').toUpperCase().toLowerCase());
    if (folder === '') return test(path);
    return (nested.has(folder) && test(path.slice(folder.length + 1))) || matchesFrom(parentOf(folder), path);
  };
  return new Set(paths.filter((path) => matchesFrom(parentOf(path), path)));
}

function onlyDescribes({ path, bytes }: SkillFile): boolean {
  // A list of plugins is read only when a person adds it as a marketplace.
  if (nameOf(path) === 'marketplace.json') return true;
  if (nameOf(path) !== 'plugin.json') return false;
  const manifest = unlessFails((): unknown => JSON.parse(decode(bytes)));
  return isRecord(manifest) && Object.keys(manifest).every((key) => DESCRIBING_KEY.test(key));
}
