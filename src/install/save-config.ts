import type { Config } from '../project/config.ts';
import { shown, writablePath } from '../project/project.ts';
import { readIfThere } from '../support/files.ts';
import { writeAtomically } from '../support/replace.ts';
import type { Workspace } from './workspace.ts';

/** Makes the edits that lead to `config` in the file, in place. */
export async function saveConfig(workspace: Workspace, config: Config): Promise<void> {
  if (JSON.stringify(config) === JSON.stringify(workspace.config)) return;
  const { editConfig } = await import('../project/edit-config.ts');
  const { project } = workspace;
  const file = writablePath(project, project.configFile);
  writeAtomically(file, editConfig(readIfThere(file), workspace.config, config, shown(project, project.configFile)));
  workspace.config = config;
}
