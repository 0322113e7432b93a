import { tagList } from '../../skill/skill.ts';
import { joinPath, toTreePath } from '../../skill/trees/file-tree.ts';
import { isRecord } from '../../support/collections.ts';

export const MARKETPLACE_FILE = '.claude-plugin/marketplace.json';

/** A plugin of a Claude marketplace. These files are often partial or stale, so nothing in one is required. */
export interface Plugin {
  name: string;
  description: string;
  tags: string[];
  /** Absent when it lives in the marketplace's own repository. */
  git?: string | undefined;
  ref?: string | undefined;
  path: string;
  /** The folders of its skills, where it lists them. */
  skills: string[];
  /** A kind of source that is not git, such as `command`, which would run a shell. */
  unsupported?: string;
}

export function parseMarketplace(text: string): Plugin[] {
  const marketplace: unknown = JSON.parse(text);
  if (!isRecord(marketplace) || !Array.isArray(marketplace.plugins)) return [];
  const root = isRecord(marketplace.metadata) ? textOf(marketplace.metadata.pluginRoot) : undefined;
  return marketplace.plugins.filter(isRecord).map((plugin) => {
    const origin = originOf(plugin.source, root);
    return {
      name: textOf(plugin.name)?.toLowerCase() ?? '',
      description: textOf(plugin.description) ?? '',
      tags: [plugin.category, plugin.tags, plugin.keywords].flatMap(tagList),
      skills: tagList([plugin.skills].flat()).map((skill) => toTreePath(joinPath(origin.path, skill))),
      ...origin,
    };
  });
}

function originOf(source: unknown, root = ''): Pick<Plugin, 'git' | 'ref' | 'path' | 'unsupported'> {
  if (!isRecord(source)) {
    const path = textOf(source) ?? '';
    return { path: toTreePath(path.startsWith('.') ? path : joinPath(root, path)) };
  }
  const address = textOf(source.repo) ?? textOf(source.url);
  if (!address || !['github', 'url', 'git-subdir'].includes(String(source.source)))
    return { path: '', unsupported: String(source.source) };
  const git = /^[\w.-]+\/[\w.-]+$/.test(address) ? `https://github.com/${address}.git` : address;
  return { git, ref: textOf(source.sha) ?? textOf(source.ref), path: toTreePath(textOf(source.path) ?? '') };
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
