import { Command, Option } from 'clipanion';
import { install } from '../../operations/install.ts';
import { commaList } from '../../skill/skill.ts';
import { count } from '../../support/text/wording.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { elapsed, printInstall } from '../output/print-install.ts';
import { acceptOption, forceOption, offlineOption } from '../shared-options.ts';

export default class InstallCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Restore exactly what the lock pins',
    details: `
      It resolves only the sources that changed in the config, and merges a lock that has conflict markers.
    `,
    examples: [
      ['After a clone or a pull', '$0 install'],
      ['With no network, changing no file under git', '$0 install --frozen --offline'],
    ],
  });

  frozen = Option.Boolean('--frozen', {
    description: 'Fail rather than change the lock; the default in CI, where --no-frozen turns it off',
  });
  offline = offlineOption();
  accept = acceptOption();
  force = forceOption('Undo hand edits of installed skills');

  async execute(): Promise<void> {
    const { frozen, offline, force, terminal } = this;
    const result = await install(this.projectToChange(), { frozen, offline, force, accept: commaList(this.accept) });
    await this.report(result, () => {
      const { installed, removed, total, lockChanged } = result;
      printInstall(terminal, result);
      const done = [
        ...(installed.length > 0 ? [`Installed ${count(installed.length, 'skill')}`] : []),
        ...(removed.length > 0 ? [`Removed ${count(removed.length, 'skill')}`] : []),
        ...(lockChanged ? ['Updated the lock'] : []),
      ];
      if (done.length > 0) terminal.print(done.join('. '), elapsed());
      else if (total > 0) terminal.print(`Up to date: ${count(total, 'skill')}`);
      else terminal.print('Nothing to install: there are no sources yet');
    });
  }
}
