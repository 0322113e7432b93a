import path from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { readEntryFiles } from '../catalog/content.ts';
import { loadCatalog } from '../catalog/load-catalog.ts';
import type { Config } from '../project/config.ts';
import { writeNativeList } from '../project/native-list.ts';
import type { Project } from '../project/project.ts';
import { type NativeRecord, type Receipt, writeReceipt } from '../project/receipt.ts';
import { writeSkillFiles } from '../skill/write-files.ts';
import { groupBy } from '../support/collections.ts';
import { tryToLink } from '../support/files.ts';
import { replaceWhole } from '../support/replace.ts';
import { type NativeEntry, type NativeStep, nativeRecordOf, planNativeFolders, takenWarning } from './native-plan.ts';

/** Makes each of `targets` show the project's winners, and takes back what is no longer wanted. */
export async function syncNativeFolders(project: Project, { targets }: Config, receipt: Receipt): Promise<void> {
  const catalog = await loadCatalog(project);
  const steps = await planNativeFolders(catalog, targets, receipt);
  const isOurs = (step: NativeStep): step is NativeStep & { wanted: NativeEntry } =>
    step.wanted !== undefined && step.action !== 'leave-to-owner';
  const records = Object.fromEntries(steps.filter(isOurs).map(({ key, wanted }) => [key, nativeRecordOf(wanted)]));
  let saved = receipt.native;
  const record = (native: Receipt['native'], isListed: (step: NativeStep) => boolean): void => {
    if (JSON.stringify(native) !== JSON.stringify(saved)) writeReceipt(project, { ...receipt, native });
    saved = native;
    for (const [folder, inFolder] of groupBy(steps, ({ place }) => path.dirname(place))) {
      writeNativeList(
        folder,
        inFolder.filter(isListed).map(({ place }) => path.basename(place)),
      );
    }
  };

  // Recorded ahead, so that a crash leaves nothing that we do not know as ours.
  record({ ...records, ...receipt.native }, (step) => isOurs(step) || step.action === 'remove');
  for (const step of steps) {
    if (step.action === 'remove') replaceWhole(step.place, undefined);
    if (step.action === 'write' && step.wanted) records[step.key] = await put(catalog, step.place, step.wanted);
    if (step.action === 'leave-to-owner') project.context.reporter.warn(takenWarning(step));
  }
  record(records, isOurs);
}

async function put(catalog: Catalog, place: string, wanted: NativeEntry): Promise<NativeRecord> {
  if (wanted.link) {
    replaceWhole(place, undefined);
    if (tryToLink(wanted.link, place)) return nativeRecordOf(wanted);
  }
  const files = wanted.files ?? (await readEntryFiles(catalog, wanted.entry));
  replaceWhole(place, (draft) => writeSkillFiles(draft, files));
  return nativeRecordOf({ entry: wanted.entry, files });
}
