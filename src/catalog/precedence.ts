import type { Layer } from '../project/layers/layers.ts';
import { compareText, groupBy } from '../support/collections.ts';
import { type Finding, finding } from '../support/finding.ts';
import { type Catalog, type CatalogEntry, isAuthoredBy } from './catalog.ts';

/** What the rules need to know beyond the two copies that they compare. */
interface RuleInput {
  layers: readonly Layer[];
  projectAuthorsIt: boolean;
}

/** Who wins an id: the first rule on which two copies differ decides, and the higher score wins. */
const RULES = [
  {
    name: 'global',
    reason: 'skills installed with `--global` rank last',
    score: ({ install }: CatalogEntry): number => Number(!install?.owner.global),
  },
  {
    name: 'inferred',
    reason: 'its layer was only inferred, and the project authors this id',
    score: ({ install }: CatalogEntry, input: RuleInput): number =>
      Number(!(input.projectAuthorsIt && install?.inferred)),
  },
  {
    name: 'priority',
    reason: 'its layer has a lower priority',
    score: ({ layer }: CatalogEntry): number => layer.priority,
  },
  {
    name: 'tie',
    reason: "on equal priority the project's layer beats the user's, then the later one wins",
    score: ({ layer }: CatalogEntry, { layers }: RuleInput): number => layers.indexOf(layer),
  },
  {
    name: 'authored',
    reason: 'within a layer, authored beats installed',
    score: ({ install }: CatalogEntry): number => Number(!install),
  },
  {
    name: 'duplicate',
    reason: 'its layer has this id twice; a folder comes before an archive, then the first by path',
    score: ({ packaging }: CatalogEntry): number => Number(packaging !== 'archive'),
  },
] as const;

type Rule = (typeof RULES)[number];

export function resolveWinners(
  entries: readonly CatalogEntry[],
  layers: readonly Layer[],
  placeOf: (entry: CatalogEntry) => string,
): Pick<Catalog, 'skills' | 'copies' | 'findings'> {
  const copies = groupBy(entries, ({ id }) => id);
  const skills: CatalogEntry[] = [];
  const findings: Finding[] = [];
  for (const sameId of copies.values()) {
    if (sameId.length > 1) {
      const input = ruleInputOf(sameId, layers);
      sameId.sort((a, b) => {
        const rule = decidingRule(a, b, input);
        return rule.score(b, input) - rule.score(a, input) || compareText(a.location, b.location);
      });
      findings.push(...duplicatesAmong(sameId, placeOf));
    }
    skills.push(sameId[0]);
  }
  return { skills: skills.sort((a, b) => compareText(a.id, b.id)), copies, findings };
}

/** Why a copy lost to the winner of its id. */
export function defeatOf(catalog: Catalog, loser: CatalogEntry): Pick<Rule, 'name' | 'reason'> {
  const sameId = catalog.copies.get(loser.id) ?? [loser];
  const { name, reason } = decidingRule(sameId[0], loser, ruleInputOf(sameId, catalog.layers));
  return { name, reason };
}

function ruleInputOf(sameId: readonly CatalogEntry[], layers: readonly Layer[]): RuleInput {
  // Under `--global` every install loses by the first rule, so only a project's own skills matter here.
  return { layers, projectAuthorsIt: sameId.some((entry) => isAuthoredBy({ global: false }, entry)) };
}

function decidingRule(a: CatalogEntry, b: CatalogEntry, input: RuleInput): Rule {
  return RULES.find((rule) => rule.score(a, input) !== rule.score(b, input)) ?? (RULES.at(-1) as Rule);
}

function duplicatesAmong(ranked: readonly CatalogEntry[], placeOf: (entry: CatalogEntry) => string): Finding[] {
  const byLayer = groupBy(
    ranked.filter(({ install }) => !install),
    ({ layer }) => layer,
  );
  return [...byLayer.values()].flatMap(([first, ...others]) =>
    others.map((other) => {
      const message = `\`${other.id}\` is also the id of ${placeOf(first)}, which comes first`;
      return finding('error', 'DUPLICATE_ID', message, 'give one of them another id', { file: placeOf(other) });
    }),
  );
}
