import { catalogLoader } from '../../catalog/load/load-catalog.ts';
import { forSources } from '../../install/intent.ts';
import { removedIds, runPipeline, writtenSkills } from '../../install/pipeline.ts';
import { inTransaction, readTransaction } from '../../install/transaction.ts';
import { type Project, shown } from '../../project/project.ts';
import { type Finding, findingOf } from '../../support/finding.ts';
import { count } from '../../support/text/wording.ts';
import { makeLayerFolders } from '../author/authoring.ts';
import { type Board, board } from '../board.ts';
import type { Check } from './check.ts';
import { checkConnections } from './check-connections.ts';
import { checkInstalls, checkLock, checkNativeFolders, checkPatches, checkPolicy } from './check-installs.ts';
import { checkLayerFolders, checkOverrides, checkTags } from './check-layers.ts';
import { checkSkills } from './check-skills.ts';

export interface Diagnosis extends Board {
  /** Errors first. */
  findings: Finding[];
  /** What `fix` did. */
  fixed: string[];
}

const CHECKS: Check[] = [
  checkLayerFolders,
  checkSkills,
  checkOverrides,
  checkTags,
  checkLock,
  checkInstalls,
  checkPatches,
  checkPolicy,
  checkNativeFolders,
  checkConnections,
];
const SEVERITIES = ['error', 'warning', 'info'];

/** The audit. It uses no network. */
export async function doctor(project: Project, { fix = false }: { fix?: boolean } = {}): Promise<Diagnosis> {
  const fixed = fix ? await repair(project) : [];
  const catalog = await catalogLoader(project)();
  const findings: Finding[] = [];
  if (catalog.failure) findings.push(findingOf(catalog.failure), ...catalog.findings);
  else {
    const examination = { catalog, transaction: readTransaction(project, { dryRun: true, offline: true }) };
    for (const check of CHECKS) {
      try {
        for (const finding of await check(examination)) findings.push(finding);
      } catch (error) {
        findings.push(findingOf(error));
      }
    }
  }
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { ...board(catalog), findings, fixed };
}

/** Only what is safe: folders, installs that the machine cache can restore, native links. Never the lock, nor anything authored. */
async function repair(project: Project): Promise<string[]> {
  const fixed: string[] = [];
  const attempt = async (step: () => Promise<void>): Promise<void> => {
    try {
      await step();
    } catch (error) {
      project.context.reporter.warn(findingOf(error, 'warning'));
    }
  };
  await attempt(() =>
    inTransaction(project, { offline: true }, async (transaction) => {
      fixed.push(
        ...makeLayerFolders(project, transaction.config.file.layers).map((folder) => `made ${shown(project, folder)}`),
      );
      await attempt(async () => {
        const change = await runPipeline(transaction, { lock: { to: 'freeze' }, actionFor: forSources('install') });
        const [written, removed] = [writtenSkills(change), removedIds(change)];
        if (written.length > 0) fixed.push(`restored ${count(written.length, 'skill')}`);
        if (removed.length > 0) fixed.push(`removed ${count(removed.length, 'left-over skill')}`);
      });
    }),
  );
  return fixed;
}
