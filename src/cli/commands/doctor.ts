import { Command, Option } from 'clipanion';
import { doctor } from '../../operations/doctor/doctor.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { findingLines, tally } from '../output/finding-lines.ts';
import { printLayers } from '../output/print-board.ts';
import { green } from '../output/terminal.ts';

export default class DoctorCommand extends BaseCommand {
  static override paths = [['doctor']];
  static override usage = Command.Usage({
    category: CATEGORY.author,
    description: 'Audit layers, skills, installs and IDE connections',
    details: `
      It uses no network, and exits with 1 if it finds an error. --fix never touches what you wrote, nor the lock.
    `,
    examples: [
      ['The audit', '$0 doctor'],
      ['In CI', '$0 doctor --strict'],
      ['Mend what is safe to mend', '$0 doctor --fix'],
    ],
  });

  fix = Option.Boolean('--fix', false, {
    description: 'Make missing folders, and restore installs and links from the cache',
  });
  strict = Option.Boolean('--strict', false, { description: 'Fail on warnings too' });
  verbose = Option.Boolean('--verbose', false, { description: 'Show every finding, and notes too' });

  async execute(): Promise<number> {
    const { terminal, verbose } = this;
    const diagnosis = await doctor(this.fix ? this.projectToChange() : this.project(), { fix: this.fix });
    const { findings } = diagnosis;
    await this.report(diagnosis, async () => {
      if (diagnosis.layers.length > 0) await printLayers(terminal, diagnosis);
      terminal.print();
      for (const fixed of diagnosis.fixed) terminal.print(green('fixed'), `: ${fixed}`);
      for (const { code, message } of findings)
        if (code === 'CONNECTED' && !verbose) terminal.print(green('ok'), `: ${message}`);
      const shown = findings.filter(({ severity }) => verbose || severity !== 'info');
      terminal.printLines([
        ...findingLines(terminal, shown, {
          width: terminal.columns,
          most: verbose ? undefined : 10,
          rest: '`--verbose` shows all',
        }),
        [tally(findings)],
      ]);
    });
    return findings.some(({ severity }) => severity === 'error' || (this.strict && severity === 'warning')) ? 1 : 0;
  }
}
