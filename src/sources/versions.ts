import compare from 'semver/functions/compare.js';
import satisfies from 'semver/functions/satisfies.js';
import valid from 'semver/functions/valid.js';
import validRange from 'semver/ranges/valid.js';

export interface Release {
  tag: string;
  version: string;
}

/** The version that a tag stands for. `v1.2` is 1.2.0; a bare `v1` is moved with each release, so it has none. */
export function versionOfTag(tag: string, prefix: string | undefined): string | undefined {
  if (prefix !== undefined && !tag.startsWith(prefix)) return undefined;
  const text = tag.slice(prefix?.length);
  return valid(/^v?\d+\.\d+$/.test(text) ? `${text}.0` : text) ?? undefined;
}

/** Newest first. */
export function releasesAmong(tags: Iterable<string>, prefix: string | undefined): Release[] {
  const releases = [...tags].flatMap((tag) => {
    const version = versionOfTag(tag, prefix);
    return version ? { tag, version } : [];
  });
  return releases.sort((a, b) => compare(b.version, a.version) || b.tag.length - a.tag.length);
}

/** The range `*` gives the newest release that is not a prerelease. */
export function newestRelease(tags: Iterable<string>, range: string, prefix: string | undefined): Release | undefined {
  return releasesAmong(tags, prefix).find(({ version }) => satisfies(version, range));
}

/** semver alone would also take `x`, and a commit such as `1234567`. */
export function isRange(text: string): boolean {
  return /[\d*]/.test(text) && !/^\d{7,}$/.test(text) && validRange(text) !== null;
}

export function isNewer(version: string, than: string): boolean {
  return compare(version, than) > 0;
}
