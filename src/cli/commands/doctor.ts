import { Command, Option } from 'clipanion';
import { type Diagnosis, doctor } from '../../operations/doctor/doctor.ts';
import { type Project, shown } from '../../project/project.ts';
import { count } from '../../support/text/wording.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { findingLines, tally } from '../output/finding-lines.ts';
import { printLayers, wordBoard } from '../output/print-board.ts';
import { green } from '../output/terminal.ts';

export default class DoctorCommand extends BaseCommand {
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
    const project = this.fix ? this.projectToChange() : this.project();
    const diagnosis = await doctor(project, { fix: this.fix });
    const { findings } = diagnosis;
    const fixed = wordRepairs(project, diagnosis.repairs);
    await this.report({ ...wordBoard(diagnosis), findings, fixed }, async () => {
      if (diagnosis.layers.length > 0) await printLayers(terminal, diagnosis);
      terminal.print();
      for (const repair of fixed) terminal.print(green('fixed'), `: ${repair}`);
      for (const { code, message } of findings)
        if (code === 'CONNECTED' && !verbose) terminal.print(green('ok'), `: ${message}`);
      const listed = findings.filter(({ severity }) => verbose || severity !== 'info');
      const layout = { width: terminal.columns, most: verbose ? undefined : 10, rest: '`--verbose` shows all' };
      terminal.printLines([...findingLines(terminal, listed, layout), [tally(findings)]]);
    });
    return findings.some(({ severity }) => severity === 'error' || (this.strict && severity === 'warning')) ? 1 : 0;
  }
}

function wordRepairs(project: Project, { folders, restored, removed }: Diagnosis['repairs']): string[] {
  const repairs = folders.map((folder) => `made ${shown(project, folder)}`);
  if (restored.length > 0) repairs.push(`restored ${count(restored.length, 'skill')}`);
  if (removed.length > 0) repairs.push(`removed ${count(removed.length, 'left-over skill')}`);
  return repairs;
}
