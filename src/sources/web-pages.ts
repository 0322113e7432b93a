/** Where each host's pages put the repository, the version and the folder. */

/** The named groups of a page's pattern. */
export interface PageParts {
  repository?: string | undefined;
  /** Set if the URL is a page's even though its path may have no ref. */
  page?: string | undefined;
  /** The host's word for a branch or a tag. */
  kind?: string | undefined;
  ref?: string | undefined;
  path?: string | undefined;
  refAndPath?: string | undefined;
  /** A part that names no files, such as a pull request. The URL is then refused. */
  unread?: string | undefined;
}

interface Page {
  /** By default any host matches, since most of these services can be self-hosted. */
  host?: RegExp;
  path: RegExp;
  /** Gives the parts that the pattern cannot. `take` returns a value of the query, and marks it as understood. */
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
      // This names only the branch from which the user reached the commit, so it is ignored.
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
      // If the path has a commit, `at` names only the branch from which the user reached it.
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

/** A URL is read by the first of these that matches it. */
const PAGES: readonly Page[] = [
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

/** A shorthand is not copied from a browser, so in `owner/repo/commits/x` the word `commits` is a folder. */
const SHORTHAND_PAGES: readonly Page[] = [...GITLAB, ...GITHUB_FILES, ...FOLDERS];

export function pageAt(host: string, path: string, isShorthand: boolean): Page | undefined {
  return (isShorthand ? SHORTHAND_PAGES : PAGES).find(
    (page) => (page.host?.test(host) ?? true) && page.path.test(path),
  );
}
