import type { ConfigFile } from '../project/config/config-file.ts';
import type { Pin } from '../sources/git/fetch-commit.ts';

export const SOURCES_AT_ONCE = 24;

/** What a command wants of the pipeline. With nothing set, it makes lock and disk follow the config. */
export interface Intent {
  /** The config as it should be. */
  config?: ConfigFile | undefined;
  /** Sources to lock afresh at these commits. */
  pins?: ReadonlyMap<string, Pin> | undefined;
  /** Leave every other source as it is. */
  only?: ReadonlySet<string> | undefined;
  /** Which skills' folders to bring into step with the lock; by default, those of the sources in `only`. */
  writes?: ((key: string) => boolean) | undefined;
  /** Skills whose scan findings a person has accepted. */
  accept?: readonly string[] | undefined;
  /** The command is to remove what the config no longer has, however little the config holds. */
  removes?: boolean | undefined;
  /** Leave out new skills whose id is taken. */
  skipExisting?: boolean | undefined;
  /** The skills whose hand edits go into their patches, by `skillKey`. */
  record?: ReadonlySet<string> | undefined;
  /** The skills whose patches are given up. */
  drop?: ReadonlySet<string> | undefined;
  /** In a dry run, return what would stop the real one, and do not throw it. */
  collectsObstacles?: boolean | undefined;
  /** Fail rather than change the lock. */
  frozen?: boolean | undefined;
  /** Which skills may lose hand edits, where they have to be replaced or removed. */
  force?: ((key: string) => boolean) | undefined;
  /** Which skills lose their hand edits in any case. */
  resets?: ((key: string) => boolean) | undefined;
}

export const everySkill = (): boolean => true;

export interface SkillName {
  source: string;
  /** The upstream id. */
  id: string;
}

export function skillKey({ source, id }: SkillName): string {
  return `${source}/${id}`;
}
