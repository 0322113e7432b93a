import { type Arguments, renderSkill } from '../../skill/formats/render.ts';
import type { Skill } from '../../skill/skill.ts';
import { unique } from '../../support/collections.ts';
import { oneLine } from '../../support/text/wording.ts';
import { type Catalog, type CatalogEntry, describeOrigin } from '../catalog.ts';
import { EDITED_NOTE, isEdited } from '../edits.ts';
import { type ListedSkill, toListed } from '../listing.ts';
import { inOneVersion, readEntry } from './content.ts';
import { resourcePaths, resourceUri } from './resource-paths.ts';

/** A skill as an agent gets it. */
export interface LoadedSkill {
  entry: CatalogEntry;
  skill: Skill;
  instructions: string;
  /** The URIs of its other files. */
  resources: string[];
  /** Where its scripts can be run, unless it is packed in an archive. */
  folder: string | undefined;
  edited: boolean;
}

/** A skill as `show --json` and the library give it. */
export interface ShownSkill extends ListedSkill {
  /** Its instructions, with the arguments filled in. */
  text: string;
  allowedTools: string[];
  /** The URIs of its other files. */
  resources: string[];
}

const MOST_LISTED_FILES = 40;

export function loadSkill(catalog: Catalog, entry: CatalogEntry, values: Arguments = {}): Promise<LoadedSkill> {
  return inOneVersion(entry, () => loadOnce(catalog, entry, values));
}

async function loadOnce(catalog: Catalog, entry: CatalogEntry, values: Arguments): Promise<LoadedSkill> {
  const { skill } = await readEntry(catalog, entry);
  const [instructions, paths] = [await renderSkill(skill, values), await resourcePaths(catalog, entry)];
  const resources = paths.slice(1).map((path) => resourceUri(entry.id, path));
  return {
    entry,
    skill,
    instructions,
    resources,
    folder: entry.packaging === 'folder' ? entry.location : undefined,
    edited: isEdited(entry),
  };
}

export function toShown({ entry, skill, instructions, resources }: LoadedSkill): ShownSkill {
  return { ...toListed(entry), text: instructions, allowedTools: skill.allowedTools, resources };
}

/** Metadata, instructions and files, as one text. */
export function presentSkill(loaded: LoadedSkill): string {
  const { entry, skill, instructions, folder, edited } = loaded;
  const { license, compatibility } = skill.frontMatter;
  const facts = Object.entries({
    skill: `${entry.id} (${describeOrigin(entry)}${edited ? ', edited by hand' : ''})`,
    description: skill.description,
    allowed_tools: skill.allowedTools.join(', '),
    license,
    compatibility,
    folder,
  }).flatMap(([key, value]) => (typeof value === 'string' && value !== '' ? `${key}: ${oneLine(value)}\n` : []));
  return `${facts.join('')}\n${instructions}${fileList(loaded)}`;
}

/** The instructions alone, unless there is something that they do not work without. */
export function presentAsPrompt(loaded: LoadedSkill): string {
  const { instructions, resources, folder, edited } = loaded;
  const where = folder && resources.length > 0 ? `Its folder is ${folder}\n` : '';
  return `${instructions}${fileList(loaded)}${where}${edited ? EDITED_NOTE : ''}`;
}

function fileList({ resources }: LoadedSkill): string {
  if (resources.length === 0) return '';
  const topLevel = (uri: string): string => uri.replace(/^(skill:\/\/[^/]+\/[^/]+\/).*/, '$1');
  const listed = resources.length > MOST_LISTED_FILES ? unique(resources.map(topLevel)) : resources;
  return `\n\nFiles of this skill; \`fetch_resource\` reads a file or lists a folder:\n${listed.map((uri) => `- ${uri}\n`).join('')}`;
}
