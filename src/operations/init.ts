import fs from 'node:fs';
import path from 'node:path';
import { loadCatalog } from '../catalog/load-catalog.ts';
import { saveConfig } from '../install/save-config.ts';
import { withWorkspace } from '../install/workspace.ts';
import { placementsOf } from '../project/lock.ts';
import type { Project } from '../project/project.ts';
import { folderTree } from '../skill/folder-tree.ts';
import { listSkillFiles, readSkillFiles } from '../skill/skill-files.ts';
import { candidateAt } from '../skill/walk.ts';
import { packageFile } from '../support/package-info.ts';
import { configWithLayers, folderOf, makeLayerFolders, writeAuthored } from './authoring.ts';

/** Sets up what is missing, and keeps what exists. Returns what it made. */
export function init(project: Project): Promise<string[]> {
  return withWorkspace(project, {}, async (workspace) => {
    const config = configWithLayers(workspace);
    const made = config === workspace.config ? [] : [project.configFile];
    const taken = new Set([
      ...(await loadCatalog(project, { authoredOnly: true })).skills
        .filter(({ layer }) => layer.scope === 'project')
        .map(({ id }) => id),
      ...placementsOf(workspace.lock.ours).map(({ servedId }) => servedId),
    ]);
    await saveConfig(workspace, config);

    const starter = folderTree(packageFile('registry', 'starter'));
    for (const layer of config.layers) {
      for (const { name } of starter.list(layer.name)) {
        const location = path.join(folderOf(project, layer), name);
        const candidate = candidateAt(starter, `${layer.name}/${name}`);
        if (!candidate || fs.existsSync(location) || taken.has(path.parse(name).name)) continue;
        const files = await readSkillFiles(await listSkillFiles(starter, candidate, name, () => false));
        writeAuthored(project, {
          location,
          content: candidate.packaging === 'folder' ? files : Buffer.concat(files.map(({ bytes }) => bytes)),
        });
        made.push(location);
      }
    }
    return [...made, ...makeLayerFolders(project, config.layers)];
  });
}
