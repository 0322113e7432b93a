import type { Config } from '../project/config/config.ts';
import { shown, writablePath } from '../project/project.ts';
import { readIfThere } from '../support/disk/files.ts';
import { writeAtomically } from '../support/disk/replace.ts';
import type { Transaction } from './transaction.ts';

/** Makes the edits that lead to `config` in the file, in place. */
export async function saveConfig(transaction: Transaction, config: Config): Promise<void> {
  if (isSaved(transaction, config)) return;
  const { editConfig } = await import('../project/config/edit-config.ts');
  const { project } = transaction;
  const file = writablePath(project, project.configFile);
  const label = shown(project, project.configFile);
  writeAtomically(file, editConfig(readIfThere(file), transaction.config.file, config.file, label));
  transaction.config = config;
}

export function isSaved(transaction: Transaction, config: Config): boolean {
  return JSON.stringify(config.file) === JSON.stringify(transaction.config.file);
}
