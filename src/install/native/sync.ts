import path from 'node:path';
import type { Catalog } from '../../catalog/catalog.ts';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import type { Config } from '../../project/config/config.ts';
import { readNativeList, writeNativeList } from '../../project/native-list.ts';
import type { Project } from '../../project/project.ts';
import { type NativeRecord, type Receipt, writeReceipt } from '../../project/receipt/receipt.ts';
import { writeSkillFiles } from '../../skill/write-files.ts';
import { groupBy, unique } from '../../support/collections.ts';
import { landingPath, lstatIfThere, removeIfEmpty, tryToLink } from '../../support/disk/files.ts';
import { replaceWhole } from '../../support/disk/replace.ts';
import { acceptCommand } from '../screen.ts';
import { attempt, readCopy } from './copy.ts';
import { asWritten } from './owner.ts';
import { keyOf, recordedPlaces, targetFolders } from './places.ts';
import { type NativeEntry, type NativeStep, planNativeFolders, takenWarning } from './plan.ts';

/** Makes each of `targets` show the project's winners, and takes back what is no longer wanted. */
export async function syncNativeFolders(project: Project, { targets }: Config, receipt: Receipt): Promise<void> {
  const { reporter } = project.context;
  const root = landingPath(project.root);
  const folders = targetFolders(project, targets);
  const { entries, madeFolders } = recordedPlaces(project, receipt);
  for (const folder of folders) mendList(folder, [...entries.keys()]);
  const catalog = await loadCatalog(project);
  const steps = await planNativeFolders(catalog, targets, receipt);
  const stepsIn = groupBy(steps, ({ place }) => path.dirname(place));
  const isMade = (folder: string): boolean =>
    madeFolders.includes(folder) || (stepsIn.has(folder) && !lstatIfThere(folder));
  const folderRecords = folders.filter(isMade).map((folder) => [`${keyOf(root, folder)}/`, {}]);
  const records = (): Receipt['native'] =>
    Object.fromEntries([...steps.flatMap(({ key, record }) => (record ? [[key, record]] : [])), ...folderRecords]);
  let saved = receipt.native;
  const save = (native: Receipt['native'], isListed: (step: NativeStep) => boolean): void => {
    if (JSON.stringify(native) !== JSON.stringify(saved)) writeReceipt(project, { ...receipt, native });
    saved = native;
    for (const folder of unique([...folders, ...stepsIn.keys()])) {
      const names = stepsIn
        .get(folder)
        ?.filter(isListed)
        .map(({ place }) => path.basename(place));
      writeNativeList(folder, names ?? []);
    }
  };

  // Recorded ahead, so that a crash leaves nothing that we do not know as ours.
  save({ ...records(), ...receipt.native }, ({ record, action }) => record !== undefined || action === 'remove');
  for (const step of steps) {
    if (step.action === 'remove') replaceWhole(step.place, undefined);
    if (step.action === 'write' && step.wanted) step.record = await put(catalog, step.place, step.wanted);
    if (step.action === 'leave-to-owner') reporter.warn(takenWarning(step));
    if (step.failure) reporter.warn(step.failure);
  }
  save(records(), ({ record }) => record !== undefined);
  // A folder that is still a target stays, since a committed symlink may lead to it.
  for (const folder of madeFolders) if (!folders.includes(folder)) removeIfEmpty(folder);
  noteHeldPlugins(project, steps);
}

/** Restores lost names to a folder's list. If it is also a layer, our entries would be taken for authored skills. */
function mendList(folder: string, recorded: readonly string[]): void {
  const listed = readNativeList(folder);
  const names = recorded.filter((place) => path.dirname(place) === folder).map((place) => path.basename(place));
  const lost = names.filter((name) => !listed.has(name) && lstatIfThere(path.join(folder, name)));
  if (lost.length > 0) writeNativeList(folder, [...listed, ...lost]);
}

async function put(catalog: Catalog, place: string, wanted: NativeEntry): Promise<NativeRecord | undefined> {
  if (wanted.link) {
    replaceWhole(place, undefined);
    if (tryToLink(wanted.link, place)) return { link: wanted.link };
  }
  const { copy, failure } = wanted.copy ? wanted : await attempt(readCopy(catalog, wanted.entry));
  if (failure) catalog.project.context.reporter.warn(failure);
  if (!copy) return undefined;
  replaceWhole(place, (folder) => writeSkillFiles(folder, copy.files));
  return { files: asWritten(copy.files) };
}

function noteHeldPlugins(project: Project, steps: readonly NativeStep[]): void {
  const ids = steps.flatMap(({ action, wanted }) =>
    action === 'write' && wanted?.entry.install && wanted.copy?.heldBack?.mayRun ? wanted.entry.id : [],
  );
  for (const id of unique(ids)) {
    project.context.reporter.note(
      `Native folders have \`${id}\` without its plugin. To let that run: \`${acceptCommand(id, project)}\``,
    );
  }
}
