import { pathEntry } from '../../project/config/request.ts';
import type { Discovery } from '../../skill/discovery/discover.ts';
import { type DiscoveredSkill, isInAgentFolder } from '../../skill/discovery/settle-ids.ts';
import { folderNameOf } from '../../skill/names.ts';
import { groupBy } from '../../support/collections.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { shellWord } from '../../support/text/shell-word.ts';

/** Names what discovery took for a copy of a `doubtful` skill, where that may be another skill. */
export function mentionNamesakes(
  { all, finds }: Discovery,
  picked: readonly DiscoveredSkill[],
  doubtful: readonly DiscoveredSkill[],
  git: string,
): Finding[] {
  const offered = new Set([...finds, ...picked].map(({ path }) => path));
  const copies = groupBy(
    all.filter(({ path, packaging }) => !offered.has(path) && !isInAgentFolder(path) && packaging !== 'archive'),
    ({ skill }) => skill.id,
  );
  return doubtful.flatMap(({ path, skill }) =>
    (copies.get(skill.id) ?? [])
      .filter((copy) => folderNameOf(copy.path) !== folderNameOf(path) || copy.skill.body !== skill.body)
      .map((copy) =>
        warning(
          'LEFT_OUT',
          `calls itself \`${skill.id}\` too, and is left out for \`${path || '.'}\``,
          `to take it, run \`skill-central add ${shellWord(git)} --skill ${shellWord(pathEntry(copy.path))}\``,
          { file: copy.entry },
        ),
      ),
  );
}
