import { Command, Option } from 'clipanion';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import { type ExplainedCopy, why } from '../../operations/why.ts';
import { describePin } from '../../project/lock/lock.ts';
import { type Project, shown } from '../../project/project.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { bold, dim, green, yellow } from '../output/terminal.ts';
import { wrap } from '../output/wrap.ts';

export default class WhyCommand extends BaseCommand {
  static override paths = [['why']];
  static override usage = Command.Usage({
    category: CATEGORY.browse,
    description: 'Explain which copy of a skill wins, and where it came from',
    examples: [['The winner and what it shadows', '$0 why brainstorming']],
  });

  id = Option.String({ name: 'id' });

  async execute(): Promise<void> {
    const project = this.project();
    const explanation = why(await loadCatalog(project), this.id);
    await this.report(explanation, () => {
      for (const copy of [explanation.winner, ...explanation.shadowed]) {
        const verdict = copy.lostBecause ? [yellow('is shadowed'), `: ${copy.lostBecause}`] : [green('wins')];
        this.terminal.print(bold(explanation.id), ` in ${copy.layer} `, ...verdict);
        for (const [label, fact] of Object.entries(factsOf(project, copy)))
          if (fact)
            this.terminal.print(
              '  ',
              dim(label.padEnd(8)),
              wrap(fact, this.terminal.columns ?? fact.length + 10, ' '.repeat(10)),
            );
      }
    });
  }
}

function factsOf(project: Project, copy: ExplainedCopy): Record<string, string | undefined> {
  const { source, commit, tag, via, patch } = copy;
  return {
    files: `${shown(project, copy.location)}${copy.edited ? ' (edited by hand)' : ''}`,
    layer: `priority ${copy.priority}; ${copy.layerReason}`,
    source: source === null ? 'authored' : `${source}, ${copy.git}`,
    commit: commit && `${describePin({ tag, commit })}, as ${copy.upstreamId} at ${copy.path}`,
    via: via && `links from ${via.join(', ')}`,
    patch: patch && shown(project, patch),
  };
}
