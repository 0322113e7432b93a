/** Where each host's pages put the repository, the version and the folder. */

/** The named groups of a page's pattern. */
export interface PageParts {
  repository?: string | undefined;
  /** It marks a page that has no ref in its path. */
  page?: string | undefined;
  /** The host's word for a branch or a tag. */
  kind?: string | undefined;
  ref?: string | undefined;
  path?: string | undefined;
  refAndPath?: string | undefined;
  /** What does not name files, such as a pull request. */
  unread?: string | undefined;
}

interface Page {
  /** By default any, since most of these can be self-hosted. */
  host?: RegExp;
  path: RegExp;
  /** Gives what the pattern cannot. `take` gives a value of the query, which then counts as read. */
  read?: (parts: PageParts, take: (key: string) => string | undefined) => PageParts;
}

const GITHUB = /^(www\.)?github\.com$/;
const NOT_GITHUB = /^(?!(www\.)?github\.com$)/;
const BITBUCKET = /^bitbucket\.org$/;
const SOURCEHUT = /(^|\.)sr\.ht$/;

const inRepository = (rest: string): RegExp => new RegExp(`^(?<repository>[^/]+/[^/]+)/${rest}$`);
const inGitLab = (rest: string): RegExp => new RegExp(`^(?<repository>.+?)/-/${rest}$`);
const inAzure = (rest: string): RegExp => new RegExp(`^(?<repository>(?:[^/]+/)*?_git/[^/]+)${rest}$`);
const inBitbucketServer = (rest: string): RegExp =>
  new RegExp(`^(?<repository>(?:[^/]+/)?(?:projects|users)/[^/]+/repos/[^/]+)${rest}$`);

const readRefType: Page['read'] = (parts, take) => {
  const kind = take('ref_type') ?? parts.kind;
  return { kind, unread: kind && !/^(heads|tags)$/.test(kind) ? '?ref_type=' : undefined };
};

const GITLAB: Page[] = [
  { path: inGitLab('(?:tree|blob|raw|blame|edit|commits)/(?<refAndPath>.+)'), read: readRefType },
  { path: inGitLab('(?:(?<kind>tags)|releases|commit)/(?<ref>.+)'), read: readRefType },
  { path: inGitLab('(?<unread>.+)') },
];

const AZURE: Page[] = [
  {
    path: inAzure('/commit/(?<ref>[^/]+)'),
    read(_, take) {
      // The branch from which the commit was reached.
      take('refName');
      return { path: take('path') };
    },
  },
  { path: inAzure('/(?<unread>.+)') },
  {
    path: inAzure(''),
    read(_, take) {
      const version = take('version');
      const [, kind, ref] = /^(G[BTC])(.+)$/s.exec(version ?? '') ?? [];
      return { kind, ref, path: take('path'), unread: version && !ref ? '?version=' : undefined };
    },
  },
];

const readBitbucketServer: Page['read'] = ({ repository = '', ref }, take) => ({
  repository: `${repository.replace(
    /(projects|users)\/([^/]+)\/repos(?=\/[^/]+$)/,
    (_, kind: string, owner: string) => `scm/${kind === 'users' ? '~' : ''}${owner.toLowerCase()}`,
  )}.git`,
  ...(ref === undefined && { ref: take('at') }),
});

const BITBUCKET_SERVER: Page[] = [
  '/(?<page>browse|raw)(?:/(?<path>.+))?',
  '/commits/(?<ref>[^/]+)',
  '(?:/(?<unread>.+))?',
].map((rest) => ({ host: NOT_GITHUB, path: inBitbucketServer(rest), read: readBitbucketServer }));

const BITBUCKET_CLOUD: Page[] = [
  {
    host: BITBUCKET,
    path: inRepository('(?<page>src|raw)(?:/(?<refAndPath>.+))?'),
    read({ refAndPath }, take) {
      // Beside a commit in the path, it is only the branch from which that was reached.
      const at = take('at');
      return refAndPath ? {} : { ref: at };
    },
  },
  { host: BITBUCKET, path: inRepository('(?:commits/)?(?<kind>branch|tag)/(?<ref>.+)') },
];

const SOURCEHUT_PAGES: Page[] = [
  '(?:tree|log)/(?<ref>.+?)/item/(?<path>.+)',
  '(?<page>tree|log)(?:/(?<refAndPath>.+?))??(?:/item)?',
  'refs/(?<ref>.+)',
].map((rest) => ({ host: SOURCEHUT, path: inRepository(rest) }));

/** Gitea, Forgejo and Codeberg. */
const GITEA: Page[] = [
  {
    host: NOT_GITHUB,
    path: inRepository('(?:src|raw|media|blame|commits)/(?<kind>branch|tag|commit)/(?<refAndPath>.+)'),
  },
  { host: /^(codeberg\.org|gitea\.com)$/, path: inRepository('src/(?<refAndPath>.+)') },
];

/** Other hosts copy these, and GitLab had them before `/-/`. */
const GITHUB_FILES: Page[] = [
  { path: inRepository('(?:tree|blob|commit)/(?<refAndPath>.+)'), read: readRefType },
  { path: inRepository('releases/(?<kind>tag)/(?<ref>.+)') },
];

const FOLDERS: Page[] = [
  // Only on GitHub is a folder written straight after the repository. Elsewhere, `.git` ends the repository.
  { host: GITHUB, path: inRepository('(?<path>.+)') },
  { path: /^(?<repository>.+?\.git)\/(?<path>.+)$/ },
];

/** The first that fits is taken. */
export const PAGES: readonly Page[] = [
  { host: /^raw\.githubusercontent\.com$/, path: inRepository('(?<refAndPath>.+)') },
  { host: NOT_GITHUB, path: /^(?<repository>.+\.git)$/ },
  ...GITLAB,
  ...AZURE,
  ...BITBUCKET_CLOUD,
  ...SOURCEHUT_PAGES,
  ...GITEA,
  ...GITHUB_FILES,
  { path: inRepository('(?:raw|blame|edit|commits)/(?<refAndPath>.+)') },
  ...BITBUCKET_SERVER,
  // Gitiles.
  { path: /^(?<repository>.+?)\/\+\/(?<refAndPath>.+)$/ },
  {
    host: GITHUB,
    path: inRepository('(?<unread>(?:pulls?|issues|compare|releases|tags|branches|archive|commits|wiki)(?:/.+)?)'),
  },
  ...FOLDERS,
  { host: /^(bitbucket\.org|codeberg\.org|gitea\.com|git\.sr\.ht)$/, path: inRepository('(?<unread>.+)') },
];

/** In `owner/repo/commits/x`, which no browser shows, `commits` is a folder. */
export const SHORTHAND_PAGES: readonly Page[] = [...GITLAB, ...GITHUB_FILES, ...FOLDERS];

export function isPageOf(page: Page, host: string, path: string): boolean {
  return (page.host?.test(host) ?? true) && page.path.test(path);
}
