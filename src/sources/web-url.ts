import { unescape } from 'node:querystring';
import { parseRemote } from '../project/remote-url.ts';
import { toTreePath } from '../skill/trees/file-tree.ts';
import { own } from '../support/collections.ts';
import { SkillCentralError } from '../support/error.ts';
import { type PageParts, pageAt } from './web-pages.ts';

/** The version that a browser showed. */
export interface ShownRef {
  /** It may start with `refs/heads/` or `refs/tags/`. */
  name: string;
  /** A path may follow the name, and only the repository can tell where. */
  mayHavePath: boolean;
}

export interface WebSource {
  git: string;
  path?: string | undefined;
  shown?: ShownRef | undefined;
  /** It is a page's address, where `@` is part of a name and `#` starts an anchor. */
  isPage: boolean;
}

/** These change how a page looks, and never which files it shows. */
const ABOUT_THE_VIEW =
  /^(tab|plain|raw|inline|display|diff|w|_a|anchor|line|line(End|Style|StartColumn|EndColumn)|fileviewer|utm_\w+)$/;
const NAMESPACES: Record<string, string> = {
  branch: 'refs/heads/',
  heads: 'refs/heads/',
  GB: 'refs/heads/',
  tag: 'refs/tags/',
  tags: 'refs/tags/',
  GT: 'refs/tags/',
};

/** Reads an http or https URL: a repository's, or that of a page in one. A part that it cannot read is refused. */
export function readWebUrl(url: string, isShorthand: boolean): WebSource {
  const [, address = '', search] = /^([^?]*)(?:\?(.*))?$/s.exec(url) ?? [];
  const { user, host, path } = parseRemote(address);
  const where = path.split('/').filter(Boolean).join('/');
  const query = new URLSearchParams(search);
  const take = (key: string): string | undefined => {
    const value = query.get(key) || undefined;
    // A key with two different values stays in the query, so that it is refused.
    if (new Set(query.getAll(key)).size === 1) query.delete(key);
    return value;
  };
  const page = pageAt(host, where, isShorthand);
  const found: PageParts = page?.path.exec(where)?.groups ?? {};
  const decoded = Object.entries(found).map(([key, text]) => [
    key,
    key === 'repository' ? text : text && unescape(text),
  ]);
  const parts: PageParts = { ...Object.fromEntries(decoded), ...page?.read?.(found, take) };

  const isGitHub = /^((www\.)?github|raw\.githubusercontent)\.com$/.test(host);
  const repository = (parts.repository ?? where).replace(
    /(\.git)?$/,
    isGitHub || host === 'gitlab.com' ? '.git' : '$&',
  );
  const login = user === undefined ? '' : `${user}@`;
  const scheme = isGitHub ? 'https' : url.slice(0, url.indexOf(':')).toLowerCase();
  const git = `${scheme}://${login}${isGitHub ? 'github.com' : host}/${repository}`;
  refuseUnread(git, parts, query);

  const name = parts.refAndPath ?? parts.ref;
  const namespace = name?.startsWith('refs/') ? '' : (own(NAMESPACES, parts.kind ?? '') ?? '');
  return {
    git,
    path: toTreePath(parts.path ?? '') || undefined,
    shown: name ? { name: namespace + name, mayHavePath: parts.refAndPath !== undefined } : undefined,
    isPage: name !== undefined || search !== undefined || found.page !== undefined,
  };
}

function refuseUnread(git: string, { unread, ref, refAndPath, path }: PageParts, query: URLSearchParams): void {
  const refuse = (what: string): never => {
    const hint = `add ${git}, with \`#<ref>\` for a branch, tag or commit, and \`--skill <path>\` for a folder`;
    throw new SkillCentralError('BAD_SOURCE', `cannot read ${what} in the URL`, hint);
  };
  parseRemote(git);
  const [key] = [...query].find(([name, value]) => !ABOUT_THE_VIEW.test(name) || value.includes('@')) ?? [];
  // A query can hold a token, so no value is printed, and no key that might be one.
  if (key !== undefined) refuse(/^[a-z_]{1,16}$/.test(key) ? `\`?${key}=\`` : 'the part after `?`');
  if (unread !== undefined) refuse(`\`${unread}\``);
  if ([ref, refAndPath, path].some((part) => /[\0-\x1f\x7f]|(^|[/\\])\.\.([/\\]|$)/.test(part ?? '')))
    refuse('a control character or `..`');
}
