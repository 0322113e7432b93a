import { installCommands } from '../../catalog/catalog.ts';
import type { Finding } from '../../support/finding.ts';
import { count, oneLine, printable, shorten } from '../../support/text/wording.ts';
import { isForModels, jsonBytes, listedDescription, type View } from '../view.ts';

/** Claude Code cuts instructions at 2 KB. */
export const INSTRUCTION_BYTES = 2000;

/** Tells a model which skills exist and when to search, in as much detail as fits. */
export function instructionsFor({ catalog, listed }: View): string {
  const { failure, untrusted, notInstalled } = catalog;
  const skills = listed.filter(isForModels);
  // A skill whose layer was only inferred is not worth loading for every task.
  const alwaysLoaded = skills
    .filter(({ layer, install }) => layer.name === '01-global' && !install?.inferred)
    .slice(0, 5);
  const lines = [
    failure &&
      `Tell the user that skills may be missing until this is fixed: ${shorten(oneLine(failure.message), 250)}`,
    untrusted[0] && untrustedNote(untrusted[0]),
    notInstalled.length > 0 &&
      `Not served until the user runs ${installCommands(notInstalled)}: ${count(notInstalled.length, 'locked skill')}.`,
    `This server has ${count(skills.length, 'skill')}: this team's instructions for particular kinds of work.`,
    'Before you start a task, call search_skills with a description of it, then load_skill for a good match, and follow it. Search again when the kind of work changes.',
    alwaysLoaded.length > 0 &&
      `These apply to all work, so load them first: ${alwaysLoaded.map(({ id }) => id).join(', ')}.`,
  ];
  const head = lines.filter(Boolean).join('\n');

  if (skills.length <= 30) {
    const described = head + skills.map((entry) => `\n- ${entry.id}: ${listedDescription(entry, 110)}`).join('');
    if (jsonBytes(described) <= INSTRUCTION_BYTES) return described;
  }
  let text = `${head}\nSkills:`;
  // What the team wrote itself is the likeliest to matter.
  const ownFirst = [...skills.filter(({ install }) => !install), ...skills.filter(({ install }) => install)];
  for (const [position, { id }] of ownFirst.entries()) {
    if (jsonBytes(`${text} ${id},`) > INSTRUCTION_BYTES - 50)
      return `${text} and ${skills.length - position} more that search finds.`;
    text += ` ${id},`;
  }
  return text.replace(/,$/, '.');
}

/** A command that is cut short would do something else, so a long one is left to `doctor`. */
function untrustedNote({ hint }: Finding): string {
  const step = jsonBytes(hint) <= 500 ? printable(hint) : 'run `skill-central doctor`';
  return `Some skills are not served until the user allows it. Only they may decide, so tell them: ${step}`;
}
