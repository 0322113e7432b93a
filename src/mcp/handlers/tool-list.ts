import type { Tool } from '@modelcontextprotocol/server';
import type { CatalogEntry } from '../../catalog/catalog.ts';
import { formatOf, isPrompt } from '../../skill/formats/format.ts';
import { isRecord } from '../../support/collections.ts';
import { byPriority, isForModels, jsonBytes, listedDescription, type View } from '../view.ts';
import { INSTRUCTION_BYTES } from './instructions.ts';

const MOST_TOOLS = 30;
/** What is left of 16 KB after the longest possible instructions and the JSON-RPC envelope. */
const TOOL_BYTES = 16_000 - INSTRUCTION_BYTES - 300;
const LONGEST_NAME = 64;
const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

const tags = { type: 'array', items: { type: 'string' } };
const part = { type: 'integer', minimum: 1, description: 'Which part of a long text; by default the first' };

const FIXED_TOOLS: Tool[] = [
  {
    name: 'search_skills',
    description: 'Find the skills that suit a task, best first. Takes keywords, a sentence or the whole task.',
    inputSchema: {
      type: 'object',
      properties: {
        query: { type: 'string', description: 'What you are about to do' },
        tags: { ...tags, description: 'Only skills with one of these tags' },
        limit: { type: 'integer', minimum: 1, description: 'By default 10' },
      },
      required: ['query'],
    },
    annotations: READ_ONLY,
  },
  {
    name: 'load_skill',
    description: "Get a skill's instructions by `id`, or those of all skills with one of `tags`. Follow them.",
    inputSchema: {
      type: 'object',
      properties: {
        id: { type: 'string', description: "The skill's id" },
        tags: { ...tags, description: 'In place of `id`' },
        arguments: {
          type: 'object',
          additionalProperties: true,
          description: 'Values for the arguments that the skill takes',
        },
        part,
      },
    },
    annotations: READ_ONLY,
  },
  {
    name: 'fetch_resource',
    description: "Read one of a skill's files, or list one of its folders.",
    inputSchema: {
      type: 'object',
      properties: { resource_uri: { type: 'string', description: 'skill://<id>/<path>' }, part },
      required: ['resource_uri'],
    },
    annotations: READ_ONLY,
  },
];

/** The three fixed tools, then tool skills by priority while the budget lasts, then every `SKILL.md` skill if all fit. */
export function listTools({ listed, options }: View): Tool[] {
  if (options.tools === 'search') return FIXED_TOOLS;
  const candidates = listed.filter((entry) => isForModels(entry) && entry.id.length <= LONGEST_NAME);
  const toolSkills = byPriority(candidates.filter((entry) => !isPrompt(entry)));
  const folderSkills = candidates.filter(({ summary }) => formatOf(summary).isFolder);
  if (options.tools === 'all') return [...FIXED_TOOLS, ...[...toolSkills, ...folderSkills].map(toolFor)];

  const tools = [...FIXED_TOOLS];
  let room = TOOL_BYTES - jsonBytes(tools);
  const addIfRoom = (entries: CatalogEntry[]): void => {
    if (tools.length + entries.length > MOST_TOOLS) return;
    const more = entries.map(toolFor);
    const bytes = jsonBytes(more);
    if (bytes > room) return;
    room -= bytes;
    tools.push(...more);
  };
  for (const entry of toolSkills) addIfRoom([entry]);
  addIfRoom(folderSkills);
  return tools;
}

function toolFor(entry: CatalogEntry): Tool {
  const { inputSchema } = entry.summary;
  const task = {
    type: 'object' as const,
    properties: { task: { type: 'string', description: 'What you need it for' } },
  };
  return {
    name: entry.id,
    description: listedDescription(entry),
    inputSchema: inputSchema ? portable(inputSchema) : task,
    annotations: READ_ONLY,
  };
}

/**
 * One odd schema makes a client reject the whole list, and some refuse a combinator at the root or a
 * `$schema` that they do not know. A call is still checked against the full schema.
 */
function portable(schema: Record<string, unknown>): Tool['inputSchema'] {
  const { $schema: _draft, $id: _id, anyOf, oneOf, allOf, properties, required, ...rest } = schema;
  const branches = [anyOf, oneOf, allOf].flat().filter(isRecord);
  const all = [...branches.map((branch) => branch.properties), properties]
    .filter(isRecord)
    .flatMap((one) => Object.entries(one));
  return {
    ...rest,
    type: 'object',
    properties: Object.fromEntries(
      all.map(([name, property]) => [name, isRecord(property) ? property : {}]),
    ) as Tool['inputSchema']['properties'],
    ...(Array.isArray(required) && { required: required.map(String) }),
  };
}
