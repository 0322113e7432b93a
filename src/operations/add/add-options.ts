import type { SourceRequest } from '../../project/config/request.ts';

/** A skill that a source has. */
export interface OfferedSkill {
  id: string;
  description: string;
  /** Its place in its repository; `.` at the root. */
  path: string;
  layer: string;
  /** It is installed only when named. */
  byNameOnly: boolean;
}

export interface AddOptions {
  /** Ids, globs or paths; by default all. */
  skills?: readonly string[] | undefined;
  exclude?: readonly string[] | undefined;
  /** By default, inferred for each skill. */
  layer?: string | undefined;
  tags?: readonly string[] | undefined;
  /** From an upstream id to the id to serve it under. */
  rename?: Readonly<Record<string, string>> | undefined;
  /** What stands before the version in the source's tags. */
  tagPrefix?: string | undefined;
  skipExisting?: boolean | undefined;
  /** The source's name in the config. */
  as?: string | undefined;
  /** Skills whose scan findings are accepted. */
  accept?: readonly string[] | undefined;
  force?: boolean | undefined;
  dryRun?: boolean | undefined;
  offline?: boolean | undefined;
  /** Asked to choose from a large source. No answer takes all. */
  choose?: ((offered: OfferedSkill[]) => Promise<string[] | undefined>) | undefined;
}

export function withOptions(
  request: SourceRequest,
  { skills = [], exclude, layer, tags, rename = {} }: AddOptions,
): SourceRequest {
  const overrides = Object.fromEntries(Object.entries(rename).map(([id, as]) => [id, { as }]));
  const selection = skills.includes('*') && skills.length === 1 ? undefined : [...skills];
  return {
    ...request,
    skills: skills.length > 0 ? selection : request.skills,
    exclude: exclude && [...exclude],
    layer,
    tags: tags && [...tags],
    overrides,
  };
}
