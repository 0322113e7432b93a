import type { CallToolResult } from '@modelcontextprotocol/server';
import { type CatalogEntry, requireSkill } from '../../catalog/catalog.ts';
import { compose } from '../../catalog/deliver/compose.ts';
import { loadSkill, presentSkill } from '../../catalog/deliver/present.ts';
import { addressOf, readFolder, readResource } from '../../catalog/deliver/resources.ts';
import { isEdited } from '../../catalog/edits.ts';
import { searchCatalog } from '../../catalog/search/search.ts';
import { formatOf } from '../../skill/formats/format.ts';
import { declaredArguments } from '../../skill/formats/placeholders.ts';
import { type Arguments, isSkillMd, tagList } from '../../skill/skill.ts';
import { isRecord } from '../../support/collections.ts';
import { SkillCentralError } from '../../support/error.ts';
import { oneLine, shorten } from '../../support/text/wording.ts';
import { isForModels, type View } from '../view.ts';
import { partOf } from './parts.ts';

const MOST_RESULTS = 50;

/** A skill can be called by its id whether or not it is on the list. */
export async function callTool(view: View, name: string, input: Arguments): Promise<CallToolResult> {
  if (name === 'search_skills') return textResult(await search(view, input));
  if (name === 'fetch_resource') return fetchResource(view, input);
  const isGeneral = name === 'load_skill';
  const whole = isGeneral
    ? await load(view, input)
    : await loadOne(view, name, input, typeof input.task === 'string' ? input.task : undefined);
  return textResult(partOf(whole, isGeneral ? wholeNumber(input, 'part', 1) : 1, view.resultBytes, 'load_skill'));
}

async function search({ catalog, resultBytes }: View, input: Arguments): Promise<string> {
  const query = text(input, 'query');
  const limit = Math.min(wholeNumber(input, 'limit', 10), MOST_RESULTS);
  const hits = await searchCatalog(catalog, query, { tags: tagList(input.tags), limit }, isForModels);
  if (hits.length === 0) return 'No skill matches. Try other words, or go on without one.';
  const room = Math.floor((resultBytes - 100) / hits.length);
  const lines = hits.map(({ item }) => {
    const head = `- ${item.id}${isEdited(item) ? ' (edited)' : ''}${argumentHint(item)}: `;
    const description = Buffer.from(shorten(oneLine(item.summary.description), 400)).toString(
      'utf8',
      0,
      Math.max(0, room - Buffer.byteLength(head) - 4),
    );
    return head + description.replace(/\ufffd$/, '');
  });
  return `${lines.join('\n')}\n\nBest match first. Get one with load_skill.`;
}

function argumentHint({ summary }: CatalogEntry): string {
  const names = declaredArguments(summary).map(({ name }) => name);
  return names.length > 0 ? ` (arguments: ${shorten(names.join(', '), 80)})` : '';
}

async function load(view: View, input: Arguments): Promise<string> {
  const values = input.arguments ?? {};
  if (!isRecord(values)) throw badArgument('arguments', 'an object');
  if (input.id) return loadOne(view, text(input, 'id'), values);
  if (!input.tags)
    throw new SkillCentralError('BAD_ARGUMENTS', '`id` or `tags` is required', 'search_skills gives ids');
  return (await compose(view.catalog, tagList(input.tags), values, view.catalog.skills.filter(isForModels))).text;
}

async function loadOne(
  { catalog, options, resultBytes }: View,
  id: string,
  values: Arguments,
  task?: string,
): Promise<string> {
  const entry = requireSkill(catalog, id);
  assertForModels(entry);
  const loaded = await loadSkill(catalog, entry, values);
  const page = presentSkill({ ...loaded, folder: options.local ? loaded.folder : undefined });
  const withTask = `${page}\n\nThe task: ${task}\n`;
  // Later parts are asked for without the task, so it is added only if the whole still fits in one part.
  return task && formatOf(entry.summary).isFolder && Buffer.byteLength(withTask) <= resultBytes ? withTask : page;
}

async function fetchResource({ catalog, resultBytes }: View, input: Arguments): Promise<CallToolResult> {
  const uri = text(input, 'resource_uri');
  const inParts = (whole: string): CallToolResult =>
    textResult(partOf(whole, wholeNumber(input, 'part', 1), resultBytes, 'fetch_resource'));
  const address = addressOf(catalog, uri);
  // Once a person has invoked such a skill, the model may need its other files.
  if (isSkillMd(address.path)) assertForModels(address.entry);
  const children = await readFolder(catalog, address);
  if (children.length > 0)
    return inParts(children.map((child) => `${child.uri}${child.kind === 'folder' ? '/' : ''}\n`).join(''));
  const resource = await readResource(catalog, uri);
  if ('text' in resource) return inParts(resource.text);
  const isPicture = /^image\/(png|jpeg|gif|webp)$/.test(resource.mimeType);
  return {
    content: [
      isPicture ? { type: 'image', data: resource.blob, mimeType: resource.mimeType } : { type: 'resource', resource },
    ],
  };
}

function assertForModels(entry: CatalogEntry): void {
  if (!isForModels(entry))
    throw new SkillCentralError(
      'NOT_FOUND',
      `\`${entry.id}\` is for a person to invoke`,
      'the user can run it as a prompt',
    );
}

function textResult(content: string): CallToolResult {
  return { content: [{ type: 'text', text: content }] };
}

function text(input: Arguments, field: string): string {
  const value = input[field];
  if (typeof value !== 'string') throw badArgument(field, 'a string');
  return value;
}

function wholeNumber(input: Arguments, field: string, otherwise: number): number {
  const value = Number(input[field] ?? otherwise);
  if (!Number.isInteger(value) || value < 1) throw badArgument(field, 'a whole number from 1');
  return value;
}

function badArgument(field: string, what: string): SkillCentralError {
  return new SkillCentralError('BAD_ARGUMENTS', `\`${field}\` must be ${what}`, "see the tool's input schema");
}
