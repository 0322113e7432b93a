import { parseRemote, refuseIfTooLong } from '../project/remote-url.ts';
import { SkillCentralError } from '../support/error.ts';
import { readWebUrl, type ShownRef } from './web-url.ts';

interface Choice {
  /** After `#`. */
  ref?: string | undefined;
  /** After `@`: a range, a ref or a skill. Only the repository can tell which. */
  at?: string | undefined;
}

export type Specifier = Choice &
  (
    | { kind: 'remote'; git: string; path?: string | undefined; shown?: ShownRef | undefined; hasAnchor?: boolean }
    | { kind: 'local'; path: string }
    | { kind: 'name'; name: string }
  );

const SHORTHAND_HOSTS: Record<string, string> = { github: 'github.com', gitlab: 'gitlab.com' };

/** Reads what a person typed after `add`. Its only look at the disk is through `exists`. */
export function parseSpecifier(typed: string, exists: (path: string) => boolean): Specifier {
  const text = typed.trim();
  refuseIfTooLong(text);
  if (text !== '' && exists(text)) return { kind: 'local', path: text };
  const { address, ...choice } = splitChoice(text);
  if (/^(\.{1,2}|~)([/\\]|$)|^[/\\]|^[a-z]:[/\\]/i.test(address) || (address !== '' && exists(address))) {
    return { kind: 'local', path: address, ...choice };
  }
  if (/^[a-z0-9][\w.-]*$/i.test(address)) return { kind: 'name', name: address.toLowerCase(), ...choice };

  const url = expand(address);
  if (url === undefined) {
    parseRemote(address);
    const hint = 'use `owner/repo`, a git URL, a path that starts with `./`, or a name from a registry';
    throw new SkillCentralError('BAD_SOURCE', `\`${text}\` is not a source`, hint);
  }
  if (!/^https?:/i.test(url)) {
    parseRemote(url);
    return { kind: 'remote', git: url, ...choice };
  }
  const isShorthand = /^(git(hub|lab):|[\w-]+\/)/i.test(address);
  const { isPage, ...source } = readWebUrl(url, isShorthand);
  if (!isPage) return { kind: 'remote', ...source, ...choice };
  const { git, path, shown } = readWebUrl(choice.at === undefined ? url : `${url}@${choice.at}`, isShorthand);
  return { kind: 'remote', git, path, shown, hasAnchor: choice.ref !== undefined };
}

function splitChoice(text: string): Choice & { address: string } {
  const authority = /^(?:[\w+.-]+:\/\/[^/]*|[^/@]+@[^/:]+:)/.exec(text)?.[0] ?? '';
  // A password may hold `/`, `?`, `#` or `@`, so it is refused before the text is cut at one of them.
  if (/:\/\/[^[]*:\d*[^\d]|[?#].*@/.test(authority)) parseRemote(text);
  const rest = text.slice(authority.length);
  const [, beforeRef = '', ref] = /^([^#]*)(?:#(.*))?$/s.exec(rest) ?? [];
  const at = beforeRef.search(/(?<=[^/])@|@(?=[^/]*$)/);
  const address = authority + (at === -1 ? beforeRef : beforeRef.slice(0, at));
  return { address, ref: ref || undefined, at: at === -1 ? undefined : beforeRef.slice(at + 1) || undefined };
}

function expand(address: string): string | undefined {
  const [, service, repository] = /^(github|gitlab):(?!\/\/)(.+)$/i.exec(address) ?? [];
  if (service) return `https://${SHORTHAND_HOSTS[service.toLowerCase()]}/${repository}`;
  if (/^[^/]+:/.test(address)) return address.replace(/^git\+(?=https?:|file:|ssh:)/, '');
  if (/^[\w-]+(\.[\w-]+)+\/./.test(address)) return `https://${address}`;
  return /^\w[\w-]*\/[\w.-]+(\/|$)/.test(address) ? `https://github.com/${address}` : undefined;
}
