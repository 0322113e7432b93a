import { Command } from 'clipanion';
import { init } from '../../operations/author/init.ts';
import { shown } from '../../project/project.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { dim, green } from '../output/terminal.ts';

export default class InitCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Set up the config, the layers and the starter skills',
    details: `
      It keeps whatever exists, so it is safe to run again.
    `,
    examples: [['Start in this project', '$0 init']],
  });

  async execute(): Promise<void> {
    const project = this.projectToChange();
    const created = await init(project);
    await this.report({ created }, () => {
      for (const file of created) this.terminal.print('  ', green('+'), ` ${shown(project, file)}`);
      this.terminal.print(created.length > 0 ? `Initialized ${project.root}` : `${project.root} is set up already`);
      this.terminal.print(dim('Next: `skill-central add <owner/repo>` and `skill-central connect`'));
    });
  }
}
