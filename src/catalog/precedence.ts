import type { Layer } from '../project/layers/layers.ts';
import { compareText, groupBy } from '../support/collections.ts';
import { type Finding, finding } from '../support/finding.ts';
import type { Catalog, CatalogEntry } from './catalog.ts';

interface Contest {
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
    score: ({ install }: CatalogEntry, contest: Contest): number =>
      Number(!(contest.projectAuthorsIt && install?.inferred)),
  },
  {
    name: 'priority',
    reason: 'its layer has a lower priority',
    score: ({ layer }: CatalogEntry): number => layer.priority,
  },
  {
    name: 'tie',
    reason: "on equal priority the project's layer beats the user's, then the later one wins",
    score: ({ layer }: CatalogEntry, { layers }: Contest): number => layers.indexOf(layer),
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
  for (const rivals of copies.values()) {
    if (rivals.length > 1) {
      const contest = contestOf(rivals, layers);
      rivals.sort((a, b) => {
        const rule = decidingRule(a, b, contest);
        return rule.score(b, contest) - rule.score(a, contest) || compareText(a.location, b.location);
      });
      findings.push(...duplicatesAmong(rivals, placeOf));
    }
    skills.push(rivals[0]);
  }
  return { skills: skills.sort((a, b) => compareText(a.id, b.id)), copies, findings };
}

/** Why a copy lost to the winner of its id. */
export function defeatOf(catalog: Catalog, loser: CatalogEntry): Pick<Rule, 'name' | 'reason'> {
  const rivals = catalog.copies.get(loser.id) ?? [loser];
  return decidingRule(rivals[0], loser, contestOf(rivals, catalog.layers));
}

function contestOf(rivals: readonly CatalogEntry[], layers: readonly Layer[]): Contest {
  return { layers, projectAuthorsIt: rivals.some(({ install, layer }) => !install && layer.scope === 'project') };
}

function decidingRule(a: CatalogEntry, b: CatalogEntry, contest: Contest): Rule {
  return RULES.find((rule) => rule.score(a, contest) !== rule.score(b, contest)) ?? (RULES.at(-1) as Rule);
}

function duplicatesAmong(ranked: readonly CatalogEntry[], placeOf: (entry: CatalogEntry) => string): Finding[] {
  const byLayer = groupBy(
    ranked.filter(({ install }) => !install),
    ({ layer }) => layer,
  );
  return [...byLayer.values()].flatMap(([first, ...others]) =>
    others.map((other) =>
      finding(
        'error',
        'DUPLICATE_ID',
        `\`${other.id}\` is also the id of ${placeOf(first)}, which comes first`,
        'give one of them another id',
        {
          file: placeOf(other),
        },
      ),
    ),
  );
}
