import { COLLECTION_STYLE, type Document, dump, visit } from 'js-yaml';
import { compact, sortedBy } from '../../support/collections.ts';
import { LOCK_HEADER, LOCK_TRAILER, type Lock, type LockEntry, type LockedSource } from './lock.ts';

/** Sorted, with a blank line around each source, so that git can merge changes to different ones. */
export function formatLock({ lockfileVersion, sources, ...unknown }: Lock): string {
  const entries = sortedBy(Object.entries(sources), ([name]) => name).map(([name, source]) =>
    toYaml({ [name]: inOrder(source) }).replace(/^(?=.)/gm, '  '),
  );
  const head = toYaml({ lockfileVersion, ...unknown });
  const body = entries.length === 0 ? ['sources: {}\n'] : ['sources:\n', ...entries];
  return [`${LOCK_HEADER}\n${head}`, ...body, `${LOCK_TRAILER}\n`].join('\n');
}

/** One line of a config's `sources` for each source. */
export function formatRequests(sources: Lock['sources']): string {
  const lineOf = ([name, { request }]: [string, LockedSource]): string =>
    `  ${JSON.stringify(name)}: ${JSON.stringify(request)}`;
  return Object.entries(sources).map(lineOf).join('\n');
}

function inOrder({ request, tag, commit, skills, ...unknown }: LockedSource): object {
  const sorted = sortedBy(Object.entries(skills), ([id]) => id).map(([id, skill]) => [id, skillInOrder(skill)]);
  return { ...compact({ request, tag, commit }), ...unknown, skills: Object.fromEntries(sorted) };
}

function skillInOrder(skill: LockEntry): object {
  const { path, layer, integrity, inferredFrom, as, via, omit, patch, accepted, acceptedWith, ...unknown } = skill;
  // Git cannot merge changes to neighbouring lines, so one branch's acceptance never lands on another's new content.
  return {
    ...compact({ path, layer, integrity, accepted, acceptedWith, inferredFrom, as, via, omit, patch }),
    ...unknown,
  };
}

function toYaml(value: object): string {
  return dump(value, { lineWidth: -1, noRefs: true, quoteStyle: 'double', transform: keepOnOneLine });
}

function keepOnOneLine(documents: Document[]): void {
  visit(documents, (node, { depth }) => {
    if (node.kind === 'sequence') node.style = COLLECTION_STYLE.FLOW;
    const request = node.kind === 'mapping' && depth === 1 ? node.items[0]?.value : undefined;
    if (request?.kind === 'mapping') request.style = COLLECTION_STYLE.FLOW;
  });
}
