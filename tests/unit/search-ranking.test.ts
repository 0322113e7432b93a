import { expect, test } from 'vitest';
import { searchDocuments } from '../../src/catalog/search/search.ts';

const DOCUMENTS = Object.entries({
  migrations: [
    'Plan database schema migrations',
    'Add a column in two steps. Backfill in batches, then take the lock.',
  ],
  kubernetes: [
    'Deploy services to a cluster',
    'Write manifests for pods. Set probes, and roll back a failed deployment.',
  ],
  documentation: ['Optimize the manual for readers', 'Write one page for each topic.'],
  chinese: ['代码审查的方法', '检查错误处理和测试'],
  japanese: ['データベースの移行手順', '列を追加する'],
}).map(([id, [description, body]]) => ({ id, tags: [], description, body }));

test.each([
  ['migrating', 'migrations'],
  ['optimisation', 'documentation'],
  ['kubrenetes', 'kubernetes'],
  ['kube', 'kubernetes'],
  ['k8s', 'kubernetes'],
  ['kubectl', 'kubernetes'],
  ['documentaiton', 'documentation'],
  ['batabase', 'migrations'],
  ['Our release went badly on Friday: the pods never became ready, and we had to roll it back by hand.', 'kubernetes'],
  ['请帮我审查这段代码', 'chinese'],
  ['データベースを移行したい', 'japanese'],
])('%j finds %s', (query, id) => {
  expect(searchDocuments(DOCUMENTS, query)[0]?.item.id).toBe(id);
});

test('the best few are the first of the whole ranking', () => {
  const many = Array.from({ length: 200 }, (_, n) => ({
    id: `s${(n * 37) % 200}`,
    tags: [],
    description: 'deploy '.repeat(1 + (n % 7)),
    body: '',
  }));
  expect(searchDocuments(many, 'deploy', 5)).toEqual(searchDocuments(many, 'deploy', 200).slice(0, 5));
});

test('what matches nothing finds nothing', () => {
  expect(searchDocuments(DOCUMENTS, 'the xylophone')).toEqual([]);
});
