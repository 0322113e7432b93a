import { type Place, SkillCentralError } from '../../support/error.ts';

/** The key under which a config lists its servers, and our server's name. */
export type EntryKeys = [servers: string, name: string];

/** Reads and writes one server's entry in a client's config, and keeps the rest of the text. */
export interface ConfigFormat {
  read(text: string, keys: EntryKeys, file: string): unknown;
  /** With no value, it removes the entry. */
  write(text: string, keys: EntryKeys, value: Record<string, unknown> | undefined, file: string): string;
}

export function unreadable(why: string, place: Place): SkillCentralError {
  const hint = 'fix the file, then run the command again';
  return new SkillCentralError('BAD_CLIENT_CONFIG', `cannot be edited safely: ${why}`, hint, place);
}
