import path from 'node:path';
import type { Catalog } from '../../catalog/catalog.ts';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import type { Config } from '../../project/config/config.ts';
import { readNativeList, writeNativeList } from '../../project/native-list.ts';
import type { Project } from '../../project/project.ts';
import { type NativeRecord, type Receipt, writeReceipt } from '../../project/receipt/receipt.ts';
import { writeSkillFiles } from '../../skill/write-files.ts';
import { unique } from '../../support/collections.ts';
import { landingPath, lstatIfThere, removeIfEmpty, tryToLink } from '../../support/disk/files.ts';
import { replaceWhole } from '../../support/disk/replace.ts';
import { acceptCommand } from '../judge-findings.ts';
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
  const stepFolders = unique(steps.map(({ place }) => path.dirname(place)));
  const isMade = (folder: string): boolean =>
    madeFolders.includes(folder) || (stepFolders.includes(folder) && !lstatIfThere(folder));
  const folderRecords = Object.fromEntries(folders.filter(isMade).map((folder) => [`${keyOf(root, folder)}/`, {}]));
  const save = (old: Receipt['native'], native: Receipt['native'], listed: readonly NativeStep[]): void => {
    if (JSON.stringify(native) !== JSON.stringify(old)) writeReceipt(project, { ...receipt, native });
    const places = listed.map(({ place }) => place);
    for (const folder of unique([...folders, ...stepFolders])) writeNativeList(folder, namesIn(folder, places));
  };

  // Recorded ahead, so that a crash leaves nothing that we do not know as ours.
  const ahead = { ...recordsOf(steps), ...folderRecords, ...receipt.native };
  const claimed = steps.filter(({ record, action }) => record || action === 'remove');
  save(receipt.native, ahead, claimed);
  const ours: NativeStep[] = [];
  for (const step of steps) {
    const { action, place, wanted, failure } = step;
    if (action === 'remove') replaceWhole(place, undefined);
    const record = action === 'write' && wanted ? await put(catalog, place, wanted) : step.record;
    if (record) ours.push({ ...step, record });
    if (action === 'leave-to-owner') reporter.warn(takenWarning(step));
    if (failure) reporter.warn(failure);
  }
  save(ahead, { ...recordsOf(ours), ...folderRecords }, ours);
  // A folder that is still a target stays, since a committed symlink may lead to it.
  for (const folder of madeFolders) if (!folders.includes(folder)) removeIfEmpty(folder);
  noteHeldPlugins(project, steps);
}

function recordsOf(steps: readonly NativeStep[]): Receipt['native'] {
  return Object.fromEntries(steps.flatMap(({ key, record }) => (record ? [[key, record]] : [])));
}

function namesIn(folder: string, places: readonly string[]): string[] {
  return places.filter((place) => path.dirname(place) === folder).map((place) => path.basename(place));
}

/** Restores lost names to a folder's list. If it is also a layer, our entries would be taken for authored skills. */
function mendList(folder: string, recorded: readonly string[]): void {
  const listed = readNativeList(folder);
  const lost = namesIn(folder, recorded).filter((name) => !listed.has(name) && lstatIfThere(path.join(folder, name)));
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
