import type { ExplainedCopy, Explanation, LayerCause } from '../../operations/why.ts';
import { describePin } from '../../project/lock/lock.ts';
import { type Project, shown } from '../../project/project.ts';
import { listOf } from '../../support/text/wording.ts';
import { bold, dim, green, type Terminal, yellow } from './terminal.ts';
import { wrap } from './wrap.ts';

export function printExplanation(terminal: Terminal, project: Project, { id, winner, shadowed }: Explanation): void {
  for (const copy of [winner, ...shadowed]) {
    const verdict = copy.lostBy ? [yellow('is shadowed'), `: ${copy.lostBy.reason}`] : [green('wins')];
    terminal.print(bold(id), ` in ${copy.layer} `, ...verdict);
    for (const [label, fact] of Object.entries(factsOf(project, copy))) {
      if (!fact) continue;
      terminal.print('  ', dim(label.padEnd(8)), wrap(fact, terminal.columns ?? fact.length + 10, ' '.repeat(10)));
    }
  }
}

/** The explanation as `--json` prints it, with the reasons in words. */
export function wordExplanation({ id, winner, shadowed }: Explanation): object {
  const wordCopy = ({ layerCause, lostBy, ...copy }: ExplainedCopy): object => ({
    ...copy,
    layerReason: wordCause(layerCause),
    lostBecause: lostBy?.reason,
  });
  return { id, winner: wordCopy(winner), shadowed: shadowed.map(wordCopy) };
}

function factsOf(project: Project, copy: ExplainedCopy): Record<string, string | undefined> {
  const { source, commit, tag, via, patch } = copy;
  return {
    files: `${shown(project, copy.location)}${copy.edited ? ' (edited by hand)' : ''}`,
    layer: `priority ${copy.priority}; ${wordCause(copy.layerCause)}`,
    source: source === null ? 'authored' : `${source}, ${copy.git}`,
    commit: commit && `${describePin({ tag, commit })}, as ${copy.upstreamId} at ${copy.path}`,
    via: via && `links from ${via.join(', ')}`,
    patch: patch && shown(project, patch),
  };
}

function wordCause(cause: LayerCause): string {
  if (cause.by === 'folder') return `it lies in that layer's folder, set by the ${cause.scope}'s config`;
  if (cause.by === 'config') return 'the config puts it there';
  if (cause.by === 'tags') return `inferred from ${listOf(cause.tags)}, and fixed in the lock`;
  if (cause.by === 'upstream-folder') return 'its source files it under that name, and fixed in the lock';
  return 'no tag pointed elsewhere, and fixed in the lock';
}
