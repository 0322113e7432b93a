/**
 * The one way from a stored skill to what an agent gets. MCP, `show`, the library and native folders all come through
 * here. `content.ts` reads a skill as it is stored, which is only for checking, indexing and copying it.
 */
import path from 'node:path';
import { formatOf } from '../../skill/formats/format.ts';
import { type Arguments, renderSkill } from '../../skill/formats/render.ts';
import { inStandardForm, standardSkillMd } from '../../skill/formats/standard-form.ts';
import { isSkillMd, SKILL_MD, type Skill, type SkillArgument, type SkillFile } from '../../skill/skill.ts';
import { readSkillFiles } from '../../skill/skill-files.ts';
import { enforceLimit } from '../../support/limits.ts';
import type { Catalog, CatalogEntry } from '../catalog.ts';
import { inOneVersion, listEntryFiles, readEntry } from './content.ts';

/** The forms in which an agent can get a skill. Each is read from disk when it is asked for. */
export interface Delivery {
  /** With `isPartial`, a required argument that has no value stays a placeholder. */
  instructions(values: Arguments, options?: { isPartial: boolean }): Promise<{ skill: Skill; text: string }>;
  /** The paths of its files, `SKILL.md` first. A tool has none. */
  paths(): Promise<string[]>;
  /** Nothing if the skill has no such file. `label` names it in an error. */
  file(path: string, label: string, accepts?: AcceptsSkillMd): Promise<Buffer | undefined>;
  /** The whole skill, as a standard `SKILL.md` folder. */
  folder(accepts: AcceptsSkillMd): Promise<SkillFile[]>;
}

/** Whether a client can take the author's own `SKILL.md`. If not, it gets a generated one. */
export type AcceptsSkillMd = (bytes: Buffer) => Promise<boolean> | boolean;

/** Everything that `take` reads is of one version of the skill: it runs again if an install replaces that meanwhile. */
export function deliver<T>(
  catalog: Catalog,
  entry: CatalogEntry,
  take: (delivery: Delivery) => Promise<T>,
): Promise<T> {
  const { isPrompt, isFolder } = formatOf(entry.summary);
  const readSkill = async (): Promise<Skill> => (await readEntry(catalog, entry)).skill;
  const delivery: Delivery = {
    async instructions(values, { isPartial } = { isPartial: false }) {
      const skill = await readSkill();
      const isFillable = ({ name, required }: SkillArgument): boolean => !required || Object.hasOwn(values, name);
      const rendered = isPartial ? { ...skill, arguments: skill.arguments?.filter(isFillable) } : skill;
      return { skill, text: await renderSkill(rendered, values) };
    },
    async paths() {
      const stored = isFolder ? [...(await listEntryFiles(catalog, entry)).origins.keys()] : [];
      return isPrompt ? [SKILL_MD, ...stored.filter((file) => !isSkillMd(file)).sort()] : [];
    },
    async file(file, label, accepts = () => true) {
      const { tree, origins } = await listEntryFiles(catalog, entry);
      const origin = origins.get(file);
      const stored = origin ? await tree.read(origin, (size) => enforceLimit('file', size, label)) : undefined;
      if (file !== SKILL_MD || !isPrompt || (stored && (await accepts(stored.bytes)))) return stored?.bytes;
      return standardSkillMd(await readSkill(), entry.id);
    },
    async folder(accepts) {
      const stored = isFolder ? await readSkillFiles(await listEntryFiles(catalog, entry)) : [];
      const main = stored.find((file) => file.path === SKILL_MD);
      return main && (await accepts(main.bytes)) ? stored : inStandardForm(await readSkill(), stored, entry.id);
    },
  };
  return inOneVersion(entry, () => take(delivery));
}

/** Whether the stored folder is already what an agent should get, so that a link to it delivers the skill. */
export function isDeliveredAsStored({ id, summary, mainFile }: CatalogEntry): boolean {
  return path.basename(mainFile) === SKILL_MD && summary.name === id;
}

export function resourceUri(id: string, file: string): string {
  return `skill://${id}/${file.split('/').map(encodeURIComponent).join('/')}`;
}
