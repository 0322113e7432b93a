import fs from 'node:fs';
import path from 'node:path';
import type { Transaction } from '../../install/transaction.ts';
import { type Config, withEdits } from '../../project/config/config.ts';
import { FALLBACK_LAYER, type LayerConfig, PERSONAL_LAYER, STANDARD_LAYERS } from '../../project/layers/layers.ts';
import { lockedSkillsOf } from '../../project/lock/lock.ts';
import { type Project, resolvePath, shown, writablePath } from '../../project/project.ts';
import { isSkillMd, packagingOfFile, type SkillFile } from '../../skill/skill.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { writeSkillFiles } from '../../skill/write-files.ts';
import { isWithin, lstatIfThere } from '../../support/disk/files.ts';
import { replaceWhole } from '../../support/disk/replace.ts';
import { SkillCentralError } from '../../support/error.ts';

/** The config, with layers if it had none. `project` stays beside the standard four if it holds skills. */
export function configWithLayers({ project, config, lock }: Transaction): Config {
  if (config.file.layers.length > 0) return config;
  if (project.global) return withEdits(config, { layers: [PERSONAL_LAYER] });
  const standardNames = STANDARD_LAYERS.map(({ name }) => name);
  const others = folderTree(folderOf(project, FALLBACK_LAYER))
    .list('')
    .filter(({ name }) => !standardNames.includes(name) && !/^[._]/.test(name));
  const holdsSkills =
    others.some(({ name, kind }) => kind !== 'file' || isSkillMd(name) || packagingOfFile(name)) ||
    lockedSkillsOf(lock.ours).some(({ locked }) => locked.layer === FALLBACK_LAYER.name);
  return withEdits(config, { layers: holdsSkills ? [...STANDARD_LAYERS, FALLBACK_LAYER] : STANDARD_LAYERS });
}

/** Makes the missing folders of the project's layers. `.gitkeep` lets an empty one reach a teammate. */
export function makeLayerFolders(project: Project, layers: readonly LayerConfig[]): string[] {
  const missing = layers.map((layer) => folderOf(project, layer)).filter((folder) => !lstatIfThere(folder));
  const ours = missing.filter((folder) => project.global || isWithin(project.root, folder));
  for (const folder of ours) {
    fs.mkdirSync(writablePath(project, folder), { recursive: true });
    fs.writeFileSync(path.join(folder, '.gitkeep'), '');
  }
  return ours;
}

export function folderOf(project: Project, layer: LayerConfig): string {
  return resolvePath(project.root, layer.path, project.context.home);
}

/** A skill for a layer: a folder of files, or one file. */
export interface Authored {
  location: string;
  content: SkillFile[] | Buffer;
}

/** Refuses a place that is taken, or that lies outside the project. */
export function assertVacant(project: Project, location: string, force: boolean | undefined): void {
  writablePath(project, path.dirname(location));
  if (force || !lstatIfThere(location)) return;
  throw new SkillCentralError('EXISTS', 'exists already', 'choose another id or layer, or replace it with `--force`', {
    file: shown(project, location),
  });
}

/** The skill appears whole or not at all, after a power cut too. */
export function writeAuthored(project: Project, { location, content }: Authored): void {
  const folder = writablePath(project, path.dirname(location));
  replaceWhole(path.join(folder, path.basename(location)), (temporary) =>
    Array.isArray(content)
      ? writeSkillFiles(temporary, content, (_, descriptor) => fs.fsyncSync(descriptor))
      : fs.writeFileSync(temporary, content, { flush: true }),
  );
}
