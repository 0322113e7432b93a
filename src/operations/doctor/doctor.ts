import type { Catalog } from '../../catalog/catalog.ts';
import { catalogLoader } from '../../catalog/load/load-catalog.ts';
import { forSources } from '../../install/intent.ts';
import { removedIds, runPipeline, writtenSkills } from '../../install/pipeline.ts';
import { inTransaction, readTransaction } from '../../install/transaction.ts';
import type { Project } from '../../project/project.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { makeLayerFolders } from '../author/authoring.ts';
import { type Board, boardOf } from '../board.ts';
import { warnOnFailure } from '../warn-on-failure.ts';
import type { Check } from './check.ts';
import { checkConnections } from './check-connections.ts';
import {
  checkGlobalInstalls,
  checkInstalls,
  checkLock,
  checkNativeFolders,
  checkPatches,
  checkPolicy,
} from './check-installs.ts';
import { checkLayerFolders, checkOverrides, checkPriorities, checkTags } from './check-layers.ts';
import { checkSkills } from './check-skills.ts';

export interface DoctorOptions {
  /** First repair what is safe to repair. */
  fix?: boolean | undefined;
}

export interface Diagnosis extends Board {
  /** Errors first. */
  findings: Finding[];
  /** The folders that `fix` made, and the ids of the skills that it restored and removed. */
  repairs: { folders: string[]; restored: string[]; removed: string[] };
}

/** To add a check, write it in a `check-*.ts` file, list it here, and give its code a row in docs/troubleshooting.md. */
const CHECKS: Check[] = [
  checkLayerFolders,
  checkPriorities,
  checkSkills,
  checkOverrides,
  checkTags,
  checkLock,
  checkInstalls,
  checkGlobalInstalls,
  checkPatches,
  checkPolicy,
  checkNativeFolders,
  checkConnections,
];
const SEVERITIES = ['error', 'warning', 'info'];

export async function doctor(project: Project, { fix }: DoctorOptions = {}): Promise<Diagnosis> {
  const repairs: Diagnosis['repairs'] = { folders: [], restored: [], removed: [] };
  if (fix) await warnOnFailure(project, () => repair(project, repairs));
  const catalog = await catalogLoader(project)();
  const findings = catalog.failure ? [findingOf(catalog.failure), ...catalog.findings] : await runChecks(catalog);
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { ...boardOf(catalog), findings, repairs };
}

async function runChecks(catalog: Catalog): Promise<Finding[]> {
  const transaction = readTransaction(catalog.project, { dryRun: true, offline: true });
  const findings: Finding[][] = [];
  for (const check of CHECKS) {
    try {
      findings.push(await check({ ...transaction, catalog }));
    } catch (error) {
      findings.push([findingOf(error)]);
    }
  }
  return findings.flat();
}

/**
 * Makes missing folders, and restores installs and native links from the machine cache. It never changes the lock or an
 * authored skill. Each step is noted in `repairs` as it ends, so that a later failure does not hide it.
 */
function repair(project: Project, repairs: Diagnosis['repairs']): Promise<void> {
  return inTransaction(project, { offline: true }, async (transaction) => {
    repairs.folders = makeLayerFolders(project, transaction.config.file.layers);
    await warnOnFailure(project, async () => {
      const change = await runPipeline(transaction, { lock: { to: 'freeze' }, actionFor: forSources('install') });
      repairs.restored = writtenSkills(change).map(({ servedId }) => servedId);
      repairs.removed = removedIds(change);
    });
  });
}
