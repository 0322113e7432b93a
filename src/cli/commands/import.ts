import { Command, Option } from 'clipanion';
import { importSkills } from '../../operations/import/import.ts';
import { shown } from '../../project/project.ts';
import { count } from '../../support/text/wording.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { printByLayer } from '../output/print-install.ts';
import { yellow } from '../output/terminal.ts';
import { dryRunOption } from '../shared-options.ts';

export default class ImportCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Take over from skills-lock.json or agents.toml',
    details: `
      It keeps recorded commits, and leaves the other tool's files alone.
      With --global it reads ~/.agents/.skill-lock.json.
    `,
    examples: [
      ['Whichever this project has', '$0 import'],
      ['Your own skills', '$0 import --global'],
      ['Look first', '$0 import agents.toml --dry-run'],
    ],
  });

  file = Option.String({ name: 'file', required: false });
  dryRun = dryRunOption();

  async execute(): Promise<number> {
    const { file, dryRun, terminal } = this;
    const project = this.projectToChange();
    const result = await importSkills(project, { file, dryRun });
    await this.report(result, () => {
      printByLayer(terminal, result.installed);
      for (const id of result.differing)
        terminal.print(yellow('differs:'), ` ${id}: upstream's content is not what the recorded hash was made of`);
      for (const { name, reason } of result.skipped) terminal.print(yellow('not carried over:'), ` ${name}: ${reason}`);
      const from = result.files.map((file) => shown(project, file)).join(' and ');
      terminal.print(`${dryRun ? 'Would import' : 'Imported'} ${count(result.installed.length, 'skill')} from ${from}`);
      if (result.failed)
        terminal.print(yellow('Keep what the other tool installed'), ' until every skill is carried over');
    });
    return result.failed ? 1 : 0;
  }
}
