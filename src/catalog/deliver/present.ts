import { isPrompt } from '../../skill/formats/format.ts';
import type { Arguments, Skill } from '../../skill/skill.ts';
import { unique } from '../../support/collections.ts';
import { oneLine } from '../../support/text/wording.ts';
import { type Catalog, type CatalogEntry, describeOrigin, originOf } from '../catalog.ts';
import { EDITED_NOTE, isEdited } from '../edits.ts';
import { type ListedSkill, toListed } from '../listing.ts';
import { deliver, resourceUri } from './deliver.ts';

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
  return deliver(catalog, entry, async (delivery) => {
    const { skill, text } = await delivery.instructions(values);
    const resources = (await delivery.paths()).slice(1).map((path) => resourceUri(entry.id, path));
    const folder = entry.packaging === 'folder' ? entry.location : undefined;
    return { entry, skill, instructions: text, resources, folder, edited: isEdited(entry) };
  });
}

export function toShown({ entry, skill, instructions, resources }: LoadedSkill): ShownSkill {
  return { ...toListed(entry), text: instructions, allowedTools: skill.allowedTools, resources };
}

/** Metadata, instructions and files, as one text. A tool gives just its result. */
export function presentSkill(loaded: LoadedSkill): string {
  const { entry, skill, instructions, folder, edited } = loaded;
  if (!isPrompt(entry)) return instructions;
  const { license, compatibility } = skill.frontMatter;
  const facts = Object.entries({
    skill: `${entry.id} (${describeOrigin(originOf(entry))}${edited ? ', edited by hand' : ''})`,
    description: skill.description,
    allowed_tools: skill.allowedTools.join(', '),
    license,
    compatibility,
    folder,
  }).flatMap(([key, value]) => (typeof value === 'string' && value !== '' ? `${key}: ${oneLine(value)}\n` : []));
  return `${facts.join('')}\n${instructions}${fileList(loaded)}`;
}

/** The instructions without the metadata, followed by the skill's files and folder if it has other files. */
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
