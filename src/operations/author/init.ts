import fs from 'node:fs';
import path from 'node:path';
import { authoredIdsOf } from '../../catalog/authored-ids.ts';
import { saveConfig } from '../../install/save-config.ts';
import { inTransaction } from '../../install/transaction.ts';
import { lockedSkillsOf } from '../../project/lock/lock.ts';
import type { Project } from '../../project/project.ts';
import { skillAt } from '../../skill/discovery/walk.ts';
import { listSkillFiles, readSkillFiles } from '../../skill/skill-files.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { packageFile } from '../../support/package-info.ts';
import { configWithLayers, folderOf, makeLayerFolders, writeAuthored } from './authoring.ts';

/** Sets up what is missing, and keeps what exists. Returns what it made. */
export function init(project: Project): Promise<string[]> {
  return inTransaction(project, {}, async (transaction) => {
    const config = configWithLayers(transaction);
    const made = config === transaction.config ? [] : [project.configFile];
    const taken = new Set([
      ...(await authoredIdsOf(project)),
      ...lockedSkillsOf(transaction.lock.ours).map(({ servedId }) => servedId),
    ]);
    await saveConfig(transaction, config);

    const starter = folderTree(packageFile('registry', 'starter'));
    for (const layer of config.file.layers) {
      for (const { name } of starter.list(layer.name)) {
        const location = path.join(folderOf(project, layer), name);
        const skill = skillAt(starter, `${layer.name}/${name}`);
        if (!skill || fs.existsSync(location) || taken.has(path.parse(name).name)) continue;
        const files = await readSkillFiles(await listSkillFiles(starter, skill, name, () => false));
        writeAuthored(project, {
          location,
          content: skill.packaging === 'folder' ? files : Buffer.concat(files.map(({ bytes }) => bytes)),
        });
        made.push(location);
      }
    }
    return [...made, ...makeLayerFolders(project, config.file.layers)];
  });
}
