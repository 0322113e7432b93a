import { sha256 } from '../../support/hash.ts';
import { isId, slug } from '../skill.ts';

/** The id of a `SKILL.md`: its `name` if that is kebab-case, else one made of its folder's name. */
export function deriveId(name: string, folderName: string): string {
  if (isId(name)) return name;
  const stem = [folderName, name].find((one) => slug(one) !== '');
  if (stem !== undefined && !hasOtherScript(stem)) return slug(stem);
  // `ab-选题` and `ab-复盘` differ only in letters that an id cannot hold.
  return `${slug(stem ?? 'skill')}-${sha256(folderName).slice(0, 6)}`;
}

export function hasOtherScript(name: string): boolean {
  return /(?!\p{Script=Latin})\p{L}/u.test(name);
}
