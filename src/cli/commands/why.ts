import { Command, Option } from 'clipanion';
import { why } from '../../operations/why.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { printExplanation, wordExplanation } from '../output/print-why.ts';

export default class WhyCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.browse,
    description: 'Explain which copy of a skill wins, and where it came from',
    examples: [['The winner and what it shadows', '$0 why brainstorming']],
  });

  id = Option.String({ name: 'id' });

  async execute(): Promise<void> {
    const project = this.project();
    const explanation = await why(project, this.id);
    await this.report(wordExplanation(explanation), () => printExplanation(this.terminal, project, explanation));
  }
}
