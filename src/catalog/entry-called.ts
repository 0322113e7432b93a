import { calledBy, folderNameOf } from '../skill/names.ts';
import { slug } from '../skill/skill.ts';
import { SkillCentralError } from '../support/error.ts';
import { listOf } from '../support/text/wording.ts';

interface Entry {
  id: string;
  summary: { name: string };
  location: string;
  install: { path: string } | undefined;
}

/** The served skill that calls itself by this name. */
export function entryCalled<T extends Entry>(entries: readonly T[], typed: string): T | undefined {
  const called = calledBy(entries, typed, [
    ({ id }) => id,
    ({ summary }) => summary.name,
    ({ install, location }) => folderNameOf(install?.path ?? location),
    // The id of the folder `ab-选题` ends in a hash, and plain `ab` finds it too.
    ({ install, location }) => (install ? undefined : slug(folderNameOf(location))),
  ]);
  if (called.length <= 1) return called[0];
  const hint = `name one of ${listOf(called.map(({ id }) => id))}`;
  throw new SkillCentralError('AMBIGUOUS', `${called.length} skills are called \`${typed}\``, hint);
}
