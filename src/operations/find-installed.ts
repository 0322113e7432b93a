import fs from 'node:fs';
import path from 'node:path';
import type { Transaction } from '../install/transaction.ts';
import { type LockedSkill, lockedSkillsOf } from '../project/lock/lock.ts';
import { readLockSides } from '../project/lock/read-lock.ts';
import { type Project, userProject } from '../project/project.ts';
import { remoteIdentity } from '../project/remote-url.ts';
import { calledBy, folderNameOf } from '../skill/names.ts';
import { parseSkill } from '../skill/read-skill.ts';
import { mainFileOf } from '../skill/skill.ts';
import { isAtOrBelow } from '../skill/trees/file-tree.ts';
import { parseSpecifier } from '../sources/specifier.ts';
import { unique } from '../support/collections.ts';
import { SkillCentralError } from '../support/error.ts';
import { didYouMean, listOf } from '../support/text/wording.ts';

/** A whole source, or one skill of it. */
export interface Target {
  source: string;
  skill?: LockedSkill;
}

/** What a name can mean: a source, by its name or as it was added, or an installed skill. `<source>/` is always the source. */
export function findTargets(transaction: Transaction, typed: string): Target[] {
  const gitOf = sourcesOf(transaction);
  const source = typed.replace(/\/$/, '');
  const skill = findSkill(transaction, typed);
  if (!gitOf.has(source)) return skill ? [{ source: skill.source, skill }] : asAdded(transaction, gitOf, typed);
  if (!skill || (skill.source === source && Object.keys(skill.from.skills).length === 1)) return [{ source }];
  const hint = `write \`${source}/\` for the source, or \`${skill.source}/${skill.id}\` for the skill`;
  throw new SkillCentralError('AMBIGUOUS', `\`${typed}\` is both a source and a skill`, hint);
}

/** By served id, upstream id, `<source>/<id>` where two sources have one id, or what it calls itself. */
export function findSkill(transaction: Transaction, typed: string): LockedSkill | undefined {
  const skills = lockedSkillsOf(transaction.lock.ours);
  const served = skills.filter(({ source, id, servedId }) => servedId === typed || `${source}/${id}` === typed);
  const byId = served.length > 0 ? served : skills.filter(({ id }) => id === typed);
  const isKnown = byId.length > 0 || sourcesOf(transaction).has(typed.replace(/\/$/, ''));
  const matches = isKnown ? byId : skillsCalled(transaction.project, skills, typed);
  if (matches.length <= 1) return matches[0];
  const hint = `name one of ${listOf(matches.map(({ source, id }) => `${source}/${id}`))}`;
  throw new SkillCentralError('AMBIGUOUS', `\`${typed}\` could mean more than one installed skill`, hint);
}

export function notInstalled({ project, config, lock }: Transaction, typed: string, what: string): SkillCentralError {
  const isGlobal = lockedSkillsOf(readLockSides(userProject(project.context)).ours).some(
    ({ source, servedId }) => typed === source || typed === servedId,
  );
  if (isGlobal && !project.global)
    return new SkillCentralError('NOT_FOUND', `\`${typed}\` is yours, not this project's`, 'give `--global`');
  const known = unique([...Object.keys(config.sources), ...lockedSkillsOf(lock.ours).map(({ servedId }) => servedId)]);
  const hint = didYouMean(
    typed,
    known,
    'see `skill-central board`; a skill that you wrote is just a file to edit or delete',
  );
  return new SkillCentralError('NOT_FOUND', `\`${typed}\` is not ${what}`, hint);
}

/** The locked skills that call themselves by this name. */
function skillsCalled(project: Project, skills: readonly LockedSkill[], typed: string): LockedSkill[] {
  const declared = new Map(skills.map((skill) => [skill, declaredName(project, skill)]));
  return calledBy(skills, typed, [(skill) => declared.get(skill), ({ locked }) => folderNameOf(locked.path)]);
}

/** The lock does not record this name, so a skill that is missing or broken on disk has none. */
function declaredName({ cacheFolder }: Project, { slot, id }: LockedSkill): string | undefined {
  const folder = path.join(cacheFolder, slot);
  try {
    const main = mainFileOf(fs.readdirSync(folder));
    return main && parseSkill(fs.readFileSync(path.join(folder, main)), main, id).skill.name;
  } catch {
    return undefined;
  }
}

/** From each source's name to its repository. */
function sourcesOf({ config, lock }: Transaction): Map<string, string> {
  const locked = Object.entries(lock.ours.sources).map(([name, { request }]) => [name, request] as const);
  return new Map([...locked, ...Object.entries(config.sources)].map(([name, { git }]) => [name, git]));
}

/** A specifier that `add` takes. With a subfolder, it means the skills there. */
function asAdded({ project, lock }: Transaction, gitOf: ReadonlyMap<string, string>, typed: string): Target[] {
  const specifier = /[/:.]/.test(typed) ? parseSpecifier(typed, () => false) : undefined;
  if (!specifier || specifier.kind === 'name' || (specifier.kind === 'remote' && specifier.shown?.mayHavePath))
    return [];
  const [git, folder] = specifier.kind === 'remote' ? [specifier.git, specifier.path] : [specifier.path, undefined];
  const identity = remoteIdentity(git, project.context.cwd);
  const names = [...gitOf]
    .filter(([, other]) => remoteIdentity(other, project.root) === identity)
    .map(([name]) => name);
  if (names.length > 1)
    throw new SkillCentralError('AMBIGUOUS', `\`${typed}\` is the repository of ${listOf(names)}`, 'name one of them');

  const inSource = lockedSkillsOf(lock.ours).filter(({ source }) => source === names[0]);
  const named = inSource.filter(({ id, locked }) =>
    folder === undefined ? id === specifier.at : isAtOrBelow(folder, locked.path),
  );
  return folder === undefined && named.length === 0
    ? names.map((source) => ({ source }))
    : named.map((skill) => ({ source: skill.source, skill }));
}
