import { installCommands } from '../../catalog/catalog.ts';
import { editedHint } from '../../install/apply/edited-error.ts';
import { planNativeFolders, takenWarning } from '../../install/native/plan.ts';
import { unusedPatch } from '../../install/patches/save.ts';
import { readLockedPatch, stalePatchError } from '../../install/patches/store.ts';
import { settleClashes } from '../../install/resolve/clashes.ts';
import { type LockedSkill, lockedSkillsOf } from '../../project/lock/lock.ts';
import { lockDrift } from '../../project/lock/lock-drift.ts';
import { shown } from '../../project/project.ts';
import { editsOf, inspectFolder, manifestFrom, unwritten } from '../../project/receipt/inspect.ts';
import { recordsPin, slotFolder } from '../../project/receipt/receipt.ts';
import { folderTree } from '../../skill/trees/folder-tree.ts';
import { enforcePolicy } from '../../sources/policy.ts';
import { groupBy } from '../../support/collections.ts';
import { type Finding, finding, findingOf, warning } from '../../support/finding.ts';
import { listOf } from '../../support/text/wording.ts';
import type { CheckInput } from './check.ts';

const RUN_INSTALL = 'run `skill-central install`';

export function checkLock({ project, config, lock }: CheckInput): Finding[] {
  const place = { file: shown(project, project.lockFile) };
  const { error } = settleClashes(lockedSkillsOf(lock.ours), { layers: config.sourceLayers });
  return [
    ...[...lockDrift(config, lock.ours).values()].map((how) =>
      finding('error', 'LOCK_DRIFT', how, `${RUN_INSTALL}, and commit the lock`, place),
    ),
    ...(error ? [findingOf(error)] : []),
  ];
}

/** Hashes every installed file again, since a file may have changed and kept its stamp. */
export function checkInstalls({ project, lock, receipt }: CheckInput): Finding[] {
  const findings: Finding[] = [];
  const absent: LockedSkill[] = [];
  const skills = lockedSkillsOf(lock.ours);
  for (const skill of skills) {
    const [record, folder] = [receipt.skills[skill.slot], slotFolder(project, skill.slot)];
    try {
      const found = record && inspectFolder(folder, unwritten(manifestFrom(record.files)));
      const edits = found && recordsPin(record, skill) ? editsOf(found, record.files) : undefined;
      if (!edits) absent.push(skill);
      else if (edits.length > 0) findings.push(editedFinding(skill, edits, shown(project, folder)));
    } catch (error) {
      // A folder that cannot be read must not hide the findings on other skills.
      findings.push(findingOf(error));
    }
  }
  const place = { file: shown(project, project.cacheFolder) };
  for (const [source, group] of groupBy(absent, (skill) => skill.source)) {
    const message = `\`${source}\` is not installed as locked: ${listOf(group.map(({ servedId }) => servedId))} missing, or from another pin`;
    findings.push(finding('error', 'NOT_INSTALLED', message, RUN_INSTALL, place));
  }
  const wanted = new Set(skills.map(({ slot }) => slot));
  const leftOver = Object.keys(receipt.skills).filter((slot) => !wanted.has(slot));
  if (leftOver.length === 0) return findings;
  return [...findings, warning('LEFT_OVER', `the lock no longer has ${listOf(leftOver)}`, RUN_INSTALL, place)];
}

/** The user's global skills are served in this project too. */
export function checkGlobalInstalls({ project, catalog }: CheckInput): Finding[] {
  const absent = catalog.notInstalled.filter(({ global }) => global && !project.global);
  const message = `your global skills lack ${listOf(absent.map(({ id }) => id))}`;
  return absent.length > 0 ? [warning('NOT_INSTALLED', message, `run ${installCommands(absent)}`)] : [];
}

function editedFinding({ servedId }: LockedSkill, edits: string[], file: string): Finding {
  const message = `\`${servedId}\` was edited by hand: ${listOf(edits)}`;
  return finding('error', 'EDITED', message, editedHint([servedId]), { file });
}

export function checkPatches({ project, lock }: CheckInput): Finding[] {
  const patched = lockedSkillsOf(lock.ours).filter(({ locked }) => locked.patch);
  const used = new Set(patched.map(({ source, id }) => `${source}/${id}.patch`));
  const tree = folderTree(project.patchesFolder);
  const unused = tree.list('').flatMap(({ name: source }) =>
    tree
      .list(source)
      .filter(({ name }) => name.endsWith('.patch') && !used.has(`${source}/${name}`))
      .map(({ name }) => unusedPatch(project, source, name.replace(/\.patch$/, ''))),
  );
  return [
    ...patched.flatMap((skill) =>
      failuresOf(() => {
        const { source, id, locked } = skill;
        if (!readLockedPatch(project, source, id, locked.patch as string)) throw stalePatchError(project, skill);
      }),
    ),
    ...unused,
  ];
}

export function checkPolicy({ project, config }: CheckInput): Finding[] {
  const remotes = [...Object.values(config.sources).map(({ git }) => git), ...config.file.registries];
  return remotes.flatMap((git) => failuresOf(() => enforcePolicy(config.policies, git, project.root)));
}

export async function checkNativeFolders({ catalog, project, config, receipt }: CheckInput): Promise<Finding[]> {
  const steps = await planNativeFolders(catalog, config.targets, receipt);
  return steps.flatMap((step) => {
    const { place, action } = step;
    if (action === 'keep') return [];
    if (action === 'leave-to-owner') return takenWarning(step);
    const message = action === 'write' ? 'is missing or out of date' : 'is stale: its skill is gone';
    return warning('STALE_NATIVE', message, 'run `skill-central doctor --fix`', { file: shown(project, place) });
  });
}

function failuresOf(attempt: () => unknown): Finding[] {
  try {
    attempt();
    return [];
  } catch (error) {
    return [findingOf(error)];
  }
}
