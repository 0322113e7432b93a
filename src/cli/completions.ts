import type { Definition } from 'clipanion';
import type { Catalog } from '../catalog/catalog.ts';
import { catalogLoader } from '../catalog/load/load-catalog.ts';
import { tagsAmong } from '../catalog/tags.ts';
import { TOOL_MODES, TRANSPORTS } from '../mcp/view.ts';
import { SKILL_KINDS } from '../operations/author/skill-templates.ts';
import { CLIENTS } from '../project/clients.ts';
import type { Project } from '../project/project.ts';
import { own, unique } from '../support/collections.ts';
import { nameOf, optionNames } from './output/help.ts';

/** Each asks the program itself, so no script goes out of date. With no answer, the shell completes file names. */
export const SCRIPTS = {
  bash: `_skill_central() {
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(skill-central completion words -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _skill_central skill-central`,
  zsh: `_skill_central() {
  local -a found
  found=(\${(f)"$(skill-central completion words -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -- $found; else _files; fi
}
compdef _skill_central skill-central`,
  fish: `function __skill_central
  set -l typed (commandline -ct)
  skill-central completion words -- (commandline -opc)[2..] "$typed" 2>/dev/null
end
complete -c skill-central -f -a '(__skill_central)'
complete -c skill-central -F -n '__fish_seen_subcommand_from add validate mcp import trust'`,
};

type Candidates = string[] | ((catalog: Catalog) => string[]);

const ids = ({ skills }: Catalog): string[] => skills.map(({ id }) => id);
const installed = ({ copies }: Catalog): string[] =>
  [...copies].filter(([, entries]) => entries.some(({ install }) => install)).map(([id]) => id);
const sourcesAndInstalled = (catalog: Catalog): string[] => [
  ...catalog.sources.map(({ name }) => name),
  ...installed(catalog),
];
const tags = ({ skills }: Catalog): string[] => tagsAmong(skills);
const clients = CLIENTS.map(({ id }) => id);

/** What may follow a command or an option. */
const AFTER: Record<string, Candidates> = {
  show: ids,
  why: ids,
  patch: installed,
  remove: sourcesAndInstalled,
  update: sourcesAndInstalled,
  outdated: sourcesAndInstalled,
  connect: clients,
  cache: ['dir', 'clean'],
  completion: Object.keys(SCRIPTS),
  '--from': ids,
  '--accept': installed,
  '--layer': ({ layers }) => layers.map(({ name }) => name),
  '--tag': tags,
  '--tags': tags,
  '--client': clients,
  '--type': [...SKILL_KINDS],
  '--transport': [...TRANSPORTS],
  '--tools': [...TOOL_MODES],
  '--revoke': ({ reach }) => [...reach.trusted],
  '--project': [],
};

/** What the last of `words` could become. */
export async function candidatesFor(
  words: readonly string[],
  definitions: readonly Definition[],
  project: Project,
): Promise<string[]> {
  const [command = '', typed = ''] = [words[0], words.at(-1)];
  const definition = definitions.find((one) => nameOf(one) === command);
  let candidates = own(AFTER, words.at(-2) ?? '') ?? own(AFTER, command) ?? [];
  if (words.length <= 1) candidates = definitions.map(nameOf);
  else if (typed.startsWith('-') && definition) candidates = optionNames(definition);
  const all = Array.isArray(candidates) ? candidates : candidates(await catalogLoader(project)());
  return unique(all).filter((candidate) => candidate.startsWith(typed));
}
