import path from 'node:path';
import { toTreePath } from '../skill/trees/file-tree.ts';

export const SUBMODULES_FILE = '.gitmodules';

export function parseSubmodules(text: string): { path: string; url: string }[] {
  return text.split(/^[ \t]*\[/m).flatMap((section) => {
    const valueOf = (key: string): string | undefined =>
      new RegExp(`^[ \\t]*${key}[ \\t]*=(.*)`, 'im').exec(section)?.[1]?.replaceAll('"', '').trim();
    const [folder, url] = [valueOf('path'), valueOf('url')];
    return folder && url ? { path: toTreePath(folder), url } : [];
  });
}

/** As in git, a URL that starts with `./` or `../` is relative to the repository's URL. */
export function submoduleUrl(url: string, git: string): string {
  if (!/^\.\.?\//.test(url)) return url;
  const origin = /^([\w+.-]+:\/\/[^/]*|[^/]{2,}?:|\.\/)/.exec(git)?.[0] ?? '';
  return origin + path.posix.join(git.slice(origin.length), url);
}
