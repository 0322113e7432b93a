import { pathEntry } from '../../project/config/request.ts';
import { type DiscoveredSkill, isInAgentFolder, without } from '../../skill/discovery/settle-ids.ts';
import { folderNameOf } from '../../skill/names.ts';
import { groupBy } from '../../support/collections.ts';
import { type Finding, warning } from '../../support/finding.ts';
import { shellWord } from '../../support/text/shell-word.ts';
import type { DiscoveredSource } from './discover-source.ts';

/** Discovery takes skills of one name for copies. This warns of the copies of `doubtful` that may be other skills. */
export function mentionNamesakes(
  { all, skills, request }: DiscoveredSource,
  picked: readonly DiscoveredSkill[],
  doubtful = picked,
): Finding[] {
  const copies = groupBy(
    without(all, [...skills, ...picked]).filter((copy) => !isInAgentFolder(copy.path) && copy.packaging !== 'archive'),
    ({ skill }) => skill.id,
  );
  return doubtful.flatMap(({ path, skill }) =>
    (copies.get(skill.id) ?? [])
      .filter((copy) => folderNameOf(copy.path) !== folderNameOf(path) || copy.skill.body !== skill.body)
      .map((copy) =>
        warning(
          'LEFT_OUT',
          `calls itself \`${skill.id}\` too, and is left out for \`${path || '.'}\``,
          `to take it, run \`skill-central add ${shellWord(request.git)} --skill ${shellWord(pathEntry(copy.path))}\``,
          { file: copy.entry },
        ),
      ),
  );
}
