import { Command, Option } from 'clipanion';
import { validate } from '../../operations/author/validate.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { findingLines, tally } from '../output/finding-lines.ts';

export default class ValidateCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.author,
    description: 'Check skill files, folders, archives or a registry index',
    details: `
      A repository is read as add reads it, and a layer's folder as it is served.
    `,
    examples: [
      ['Your own skills', '$0 validate .skills'],
      ['Before you publish', '$0 validate --strict .'],
    ],
  });

  locations = Option.Rest({ name: 'path', required: 1 });
  strict = Option.Boolean('--strict', false, { description: 'Also fail on breaches of the agentskills.io rules' });

  async execute(): Promise<number> {
    const { checked, findings } = await validate(this.project(), this.locations, { strict: this.strict });
    await this.report({ checked, findings }, () => {
      this.terminal.printLines([
        ...findingLines(this.terminal, findings, { width: this.terminal.columns }),
        [`Checked ${checked}: `, tally(findings)],
      ]);
    });
    return findings.some(({ severity }) => severity === 'error') ? 1 : 0;
  }
}
