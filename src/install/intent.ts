import type { Config } from '../project/config/config.ts';
import type { SkillName } from '../project/lock/lock.ts';
import type { Pin } from '../sources/git/fetch-commit.ts';

/** What a command wants of the pipeline: of the lock, and of each installed skill. */
export interface Intent {
  lock: LockIntent;
  actionFor: (skill: SkillName) => Action;
  /** Skills whose scan findings a person has accepted. */
  accept?: readonly string[] | undefined;
}

export type LockIntent =
  /** The lock stays as it is, and must agree with the config. */
  | { to: 'freeze' }
  /** The lock stays as it is, whatever the config says. */
  | { to: 'keep' }
  /** The lock follows the config. `only` leaves the other sources as they are; `pins` locks some at new commits. */
  | { to: 'follow'; config: Config; only?: ReadonlySet<string> | undefined; pins?: ReadonlyMap<string, Pin> }
  /** Like `follow`, but a new skill whose id is taken is excluded in the config. */
  | { to: 'skip existing'; config: Config; only: ReadonlySet<string> }
  /** Like `follow`, but a config that has lost its sources is no reason to stop. */
  | { to: 'remove'; config: Config; only: ReadonlySet<string> };

export type Action =
  /** Its folder is not looked at. */
  | 'leave'
  /** Its folder is made to match the lock, unless that would cost a hand edit. */
  | 'install'
  /** Like `install`, but hand edits are lost where the folder has to be replaced or removed. */
  | 'overwrite'
  /** Its hand edits are undone in any case. */
  | 'reset'
  /** Its hand edits go into its patch. */
  | 'record'
  /** Like `record`, but it also takes dot files, and edits that look like damage. */
  | 'record all'
  /** Its patch is given up. Its folder is not looked at, so no network is needed. */
  | 'drop patch';

/** One action for the skills of these sources, or by default for all. */
export function forSources(action: Action, sources?: ReadonlySet<string>): Intent['actionFor'] {
  return ({ source }) => (sources?.has(source) === false ? 'leave' : action);
}

export function mayChangeLock(intent: LockIntent): intent is Extract<LockIntent, { config: Config }> {
  return intent.to !== 'freeze' && intent.to !== 'keep';
}

export function touchesFolder(action: Action): boolean {
  return action !== 'leave' && action !== 'drop patch';
}

export function mayLoseEdits(action: Action): boolean {
  return action === 'overwrite' || action === 'reset' || action === 'record all';
}
