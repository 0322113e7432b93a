import { type CatalogEntry, describeOrigin, originOf } from '../../catalog/catalog.ts';
import { defeatOf } from '../../catalog/precedence.ts';
import { isInferable, layerForTags } from '../../project/layers/infer-layer.ts';
import { shown } from '../../project/project.ts';
import { groupBy } from '../../support/collections.ts';
import { stampAt } from '../../support/disk/stamp.ts';
import { type Finding, finding, warning } from '../../support/finding.ts';
import { listOf } from '../../support/text/wording.ts';
import type { CheckInput } from './check.ts';

export function checkLayerFolders({ catalog: { layers }, project, config }: CheckInput): Finding[] {
  // A project that lists no layers gets the default ones, whose folders need not exist.
  const hasDefaults = config.file.layers.length === 0;
  const missing = layers.filter(({ path, scope }) => stampAt(path) === 'none' && !(hasDefaults && scope === 'project'));
  const hint = 'run `skill-central doctor --fix`, or correct its `path`';
  return missing.map(({ name, path }) =>
    warning('MISSING_LAYER', `the folder of the layer \`${name}\` is missing`, hint, { file: shown(project, path) }),
  );
}

export function checkPriorities({ catalog: { layers }, project }: CheckInput): Finding[] {
  const ties = [...groupBy(layers, ({ priority }) => priority)].filter(([, equal]) => equal.length > 1);
  return ties.map(([priority, equal]) => {
    const message = `${listOf(equal.map(({ name }) => name))} share the priority ${priority}`;
    return warning('EQUAL_PRIORITY', message, 'give each layer its own', { file: shown(project, project.configFile) });
  });
}

export function checkOverrides({ catalog, project }: CheckInput): Finding[] {
  const judge = (winner: CatalogEntry, loser: CatalogEntry): Finding[] => {
    const { name, reason } = defeatOf(catalog, loser);
    const place = { file: shown(project, loser.location) };
    const [lost, won] = [loser, winner].map(originOf).map(describeOrigin);
    const message = `\`${loser.id}\` (${lost}) is overridden by the copy in ${won}: ${reason}`;
    if (name === 'duplicate') return [];
    if (name === 'tie') return [warning('TIE', message, 'give the two layers different priorities', place)];
    if (winner.install && !loser.install)
      return [warning('SHADOWED', message, 'move yours to a higher layer, or delete it', place)];
    return [finding('info', 'OVERRIDE', message, `see \`skill-central why ${loser.id}\``, place)];
  };
  return [...catalog.copies.values()].flatMap(([winner, ...losers]) => losers.flatMap((loser) => judge(winner, loser)));
}

/** Warns of an authored skill whose tags point to another layer. An override is exempt: its layer is what makes it win. */
export function checkTags({ catalog, project }: CheckInput): Finding[] {
  return catalog.skills.flatMap(({ id, install, tags, layer, mainFile }) => {
    if (install || catalog.copies.get(id)?.length !== 1 || !isInferable(layer) || layerForTags(tags, [layer]))
      return [];
    const suggested = layerForTags(tags, catalog.layers);
    if (!suggested) return [];
    const message = `\`${id}\` is in \`${layer.name}\`, but its tags ${listOf(suggested.from)} point to \`${suggested.layer}\``;
    return warning('TAGS_ELSEWHERE', message, 'move it, or change its tags', { file: shown(project, mainFile) });
  });
}
