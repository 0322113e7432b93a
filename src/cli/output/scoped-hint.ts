import type { ScopeOptions } from '../../project/project.ts';
import { shellWord } from '../../support/text/shell-word.ts';

/** Adds the user's `--global` or `--project` to each command in a hint, so that it acts on the same scope when pasted. */
export function scopedHint(hint: string, { global, project }: ScopeOptions): string {
  const option = global ? '--global' : project === undefined ? undefined : `--project ${shellWord(project)}`;
  if (!option) return hint;
  return hint.replace(/`(skill-central [a-z][^`]*)`/g, (whole, command: string) =>
    / --(global|project|help)\b/.test(command) ? whole : `\`${command} ${option}\``,
  );
}
