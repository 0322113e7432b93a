import { Command, Option } from 'clipanion';
import { trust } from '../../operations/trust.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';

export default class TrustCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.serve,
    description: 'Let this project serve skills from a folder outside its repository',
    details: `
      A project's layer or symlink that leads outside its repository is not read until you allow it. That holds for
      you and this project only, and is kept in ~/.skill-central/trust.json.
    `,
    examples: [
      ['Allow a folder, with all that is in it', '$0 trust ~/team-skills'],
      ['See what is allowed', '$0 trust'],
      ['Take it back', '$0 trust --revoke ~/team-skills'],
    ],
  });

  folders = Option.Rest({ name: 'folder' });
  revoke = Option.Boolean('--revoke', false, { description: 'Take the trust back' });

  async execute(): Promise<void> {
    const result = await trust(this.projectToChange(), this.folders, { revoke: this.revoke });
    await this.report(result, () => {
      const { project, trusted } = result;
      this.terminal.print(`${project} may read its own repository${trusted.length > 0 ? ', and:' : ' only'}`);
      for (const folder of trusted) this.terminal.print(`  ${folder}`);
    });
  }
}
