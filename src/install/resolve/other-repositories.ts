import { pathEntry } from '../../project/config/request.ts';
import { parseRemote } from '../../project/remote-url.ts';
import { slug } from '../../skill/skill.ts';
import { isAtOrBelow } from '../../skill/trees/file-tree.ts';
import { submoduleUrl } from '../../sources/submodules.ts';
import { groupBy, unique } from '../../support/collections.ts';
import { unlessFailsWith, withDetails } from '../../support/error.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { shellWord } from '../../support/text/shell-word.ts';
import type { DiscoveredSource } from './discover-source.ts';

/** Another repository that a source points to. */
interface Pointer {
  name: string;
  git: string;
  ref: string | undefined;
  /** The folders to take; by default all. */
  paths: string[];
}

/** Says what a source has only by way of submodules and marketplace entries, with the commands that get it. */
export function mentionOtherRepositories(source: DiscoveredSource, most = Infinity): Finding[] {
  const { request } = source;
  const pointers = [...submodulesOf(source), ...(request.path ? [] : pluginsOf(source))].filter(({ git }) =>
    mayPointTo(git, request.git),
  );
  if (pointers.length === 0) return [];
  const commands = [...groupBy(pointers, ({ git }) => git).values()].flatMap((group) => {
    // A source has one commit, so two refs of one repository must be added under different names.
    const needsNames = group.some(({ ref }) => ref !== group[0].ref);
    return group.map(({ name, git, ref, paths }) =>
      [
        'skill-central add',
        shellWord(ref ? `${git}#${ref}` : git),
        ...paths.map((path) => `--skill ${shellWord(pathEntry(path))}`),
        ...(needsNames && slug(name) ? [`--as ${slug(name)}`] : []),
      ].join(' '),
    );
  });
  const headline = `${request.git} points to other repositories, whose skills are not fetched with it`;
  const rest = commands.length > most ? `; \`skill-central add ${shellWord(request.git)} --list\` shows them all` : '';
  const hint = `run the commands for those that you want${rest}`;
  return [warning('LEFT_OUT', withDetails(headline, unique(commands), most), hint)];
}

function submodulesOf({ submodules, tree, skills, request }: DiscoveredSource): Pointer[] {
  const { git, path: start = '' } = request;
  return submodules.flatMap(({ path, url }) => {
    const ref = tree.submoduleCommit?.(path);
    // One that is part of a skill is reported with that skill's files.
    const isInSkill = skills.some((skill) => skill.path !== '' && isAtOrBelow(skill.path, path));
    if (!ref || isInSkill || !(isAtOrBelow(start, path) || isAtOrBelow(path, start))) return [];
    return { name: path, git: submoduleUrl(url, git), ref, paths: [start.slice(path.length + 1)].filter(Boolean) };
  });
}

function pluginsOf({ plugins }: DiscoveredSource): Pointer[] {
  return plugins.flatMap(({ name, git, ref, path, skills }) =>
    git ? { name, git, ref, paths: (skills.length > 0 ? skills : [path]).filter(Boolean) } : [],
  );
}

/** We suggest only addresses that `add` accepts, and a remote repository may not point to a path on this machine. */
function mayPointTo(git: string, from: string): boolean {
  return unlessFailsWith(['BAD_SOURCE'], () => parseRemote(git).host !== '' || parseRemote(from).host === '') === true;
}
