import { Command } from 'clipanion';
import { board } from '../../operations/board.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { printLayers, printSources, wordBoard } from '../output/print-board.ts';

export default class BoardCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.browse,
    description: 'Show layers, overrides and sources at a glance',
    details: `
      The highest layer is on top. A layer's cost is an estimate of the tokens that loading all its skills would take.
    `,
    examples: [['The dashboard', '$0 board']],
  });

  async execute(): Promise<void> {
    const overview = await board(this.project());
    await this.report(wordBoard(overview), async () => {
      await printLayers(this.terminal, overview);
      await printSources(this.terminal, overview);
    });
  }
}
