import type { ConfigFile } from '../project/config/config-file.ts';
import { shown, writablePath } from '../project/project.ts';
import { readIfThere } from '../support/disk/files.ts';
import { writeAtomically } from '../support/disk/replace.ts';
import type { Transaction } from './transaction.ts';

/** Makes the edits that lead to `config` in the file, in place. */
export async function saveConfig(transaction: Transaction, config: ConfigFile): Promise<void> {
  if (JSON.stringify(config) === JSON.stringify(transaction.config)) return;
  const { editConfig } = await import('../project/config/edit-config.ts');
  const { project } = transaction;
  const file = writablePath(project, project.configFile);
  writeAtomically(file, editConfig(readIfThere(file), transaction.config, config, shown(project, project.configFile)));
  transaction.config = config;
}
