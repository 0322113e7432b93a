import { type Place, SkillCentralError } from '../../support/error.ts';

/** One entry of another tool's file. */
export interface ForeignSkill {
  /** `*` for all. */
  name: string;
  /** A specifier that `add` takes. */
  source: string;
  ref?: string | undefined;
  path?: string | undefined;
  exclude?: string[] | undefined;
  /** For `*`: the skills that it stood for, if they were recorded. */
  recorded?: { name: string; path: string }[] | undefined;
  commit?: string | undefined;
  /** The `skills` tool's hash of its folder, or git's id for that folder. */
  hash?: string | undefined;
}

export interface Skipped {
  name: string;
  reason: string;
}

export interface ForeignProject {
  skills: ForeignSkill[];
  /** Skills that come from a folder, named from the file's own. */
  local: { name: string; folder: string }[];
  notGit: Skipped[];
  /** Entries such as servers and hooks. */
  notSkills: Skipped[];
}

export function textField(record: unknown, key: string): string | undefined {
  const value = (record as Record<string, unknown> | undefined)?.[key];
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function badImport(why: string, place: Place): SkillCentralError {
  const hint = 'fix the file, or add its sources one by one with `skill-central add`';
  return new SkillCentralError('BAD_IMPORT', why, hint, place);
}
