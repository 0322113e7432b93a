import {
  DIRECTORY_MIME_TYPE,
  SKILL_LIMITS,
  type Skill,
  SkillsExtension,
  skillEntry,
} from '@modelcontextprotocol/server/ext/skills';
import type { Catalog, CatalogEntry } from '../../catalog/catalog.ts';
import { deliver } from '../../catalog/deliver/deliver.ts';
import {
  addressOf,
  isText,
  mimeTypeOf,
  type Resource,
  readFolder,
  readResource,
} from '../../catalog/deliver/resources.ts';
import { isPrompt } from '../../skill/formats/format.ts';
import { SKILL_MD } from '../../skill/skill.ts';
import { hasCode } from '../../support/error.ts';
import { findingOf } from '../../support/finding.ts';
import type { View } from '../view.ts';
import { pageOf } from './paging.ts';

/** A client stops after 64 pages, and the first must come quickly, since its digests are made on demand. */
const MOST_PAGES = 60;
const SMALLEST_PAGE = 100;

export type Answer = <T>(handle: (view: View) => Promise<T> | T) => Promise<T>;

/** `io.modelcontextprotocol/skills`, over the same resolver as everything else. */
export function skillsExtension(answer: Answer): SkillsExtension {
  const answerIfFound = <T>(read: (catalog: Catalog) => Promise<T>): Promise<T | undefined> =>
    answer(({ catalog }) =>
      read(catalog).catch((error: unknown) => (hasCode(error, 'NOT_FOUND') ? undefined : Promise.reject(error))),
    );
  return new SkillsExtension({
    source: {
      list: ({ cursor }) =>
        answer(async ({ catalog, listed }) => {
          const prompts = listed.filter(isPrompt);
          const pageSize = Math.max(SMALLEST_PAGE, Math.ceil(prompts.length / MOST_PAGES));
          const { items, more } = pageOf(prompts, cursor, pageSize);
          const skills: Skill[] = [];
          for (const entry of items) {
            const skill = await describe(catalog, entry).catch((error: unknown) =>
              catalog.project.context.reporter.warn(findingOf(error, 'warning')),
            );
            if (skill && isWithinLimits(skill)) skills.push(skill);
          }
          return { skills, ...more };
        }),
      get: (uri) =>
        answerIfFound(async (catalog) => {
          const { entry, path } = addressOf(catalog, uri);
          return path === SKILL_MD && isPrompt(entry) ? describe(catalog, entry) : undefined;
        }),
      // `resources/read` has a handler of its own, which calls `readAsPublished`.
      read: async () => undefined,
      readDirectory: (uri, { cursor }) =>
        answerIfFound(async (catalog) => {
          const children = await readFolder(catalog, addressOf(catalog, uri));
          const { items, more } = pageOf(children, cursor, 500);
          const resources = items.map(({ uri: child, name, kind }) => ({
            uri: child,
            name,
            mimeType: kind === 'folder' ? DIRECTORY_MIME_TYPE : (mimeTypeOf(name) ?? 'application/octet-stream'),
          }));
          return children.length > 0 ? { resources, ...more } : undefined;
        }),
    },
  });
}

/** A file with the very bytes that the extension gave the digest of. */
export function readAsPublished(catalog: Catalog, uri: string): Promise<Resource> {
  const { entry } = addressOf(catalog, uri);
  return readResource(catalog, uri, (bytes) => isText(bytes) && isPublishable(entry, bytes));
}

async function describe(catalog: Catalog, entry: CatalogEntry): Promise<Skill> {
  const files = await deliver(catalog, entry, (delivery) => delivery.folder((bytes) => isPublishable(entry, bytes)));
  return skillEntry(entry.id, Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])));
}

/** Whether a strict client takes this `SKILL.md` as it is, and reads in it what we do. */
async function isPublishable({ id, summary }: CatalogEntry, bytes: Buffer): Promise<boolean> {
  const strict = await skillEntry(id, { [SKILL_MD]: bytes }).catch(() => undefined);
  return strict?.frontmatter.description.trim() === summary.description;
}

function isWithinLimits({ resources }: Skill): boolean {
  if (resources === 'dynamic') return true;
  return (
    resources.length <= SKILL_LIMITS.files &&
    resources.reduce((total, { size }) => total + size, 0) <= SKILL_LIMITS.bytes
  );
}
