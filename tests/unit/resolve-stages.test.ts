import { describe, expect, test } from 'vitest';
import { assignLayers } from '../../src/install/resolve/assign-layers.ts';
import { type DiscoveredSource, discoverSource } from '../../src/install/resolve/discover-source.ts';
import { followIds } from '../../src/install/resolve/follow-ids.ts';
import { lockEntries } from '../../src/install/resolve/lock-entries.ts';
import { readSelection } from '../../src/install/resolve/read-selection.ts';
import { selectionWarnings, selectSkills } from '../../src/install/resolve/select-skills.ts';
import { widenRequest } from '../../src/operations/add/widen-request.ts';
import { normalizeRequest, type SourceRequest } from '../../src/project/config/request.ts';
import { STANDARD_LAYERS } from '../../src/project/layers/layers.ts';
import type { LockEntry, LockedSource } from '../../src/project/lock/lock.ts';
import { listedTree } from '../../src/skill/trees/file-tree.ts';

/** From a skill's folder to its `SKILL.md`. */
type Repository = Record<string, string>;
type Asked = Omit<SourceRequest, 'git'>;

const git = 'https://example.com/acme/skills';

function skillMd(name: string, body = `How to do ${name}.`): string {
  return `---\nname: ${name}\ndescription: About ${name}\n---\n${body}\n`;
}

function skillsAt(...folders: string[]): Repository {
  return Object.fromEntries(folders.map((folder) => [folder, skillMd(folder.split('/').at(-1) as string)]));
}

function discovered(repository: Repository, asked: Asked = {}): Promise<DiscoveredSource> {
  const files = Object.entries(repository).map(
    ([folder, text]) => ({ path: `${folder}/SKILL.md`, kind: 'file', text }) as const,
  );
  const tree = listedTree(files, async ({ text }) => ({ bytes: Buffer.from(text), executable: false }));
  return discoverSource(tree, 'skills', { git, ...asked });
}

function locked(skills: Record<string, Partial<LockEntry> & { path: string }>, asked: Asked = {}): LockedSource {
  const entries = Object.entries(skills).map(([id, entry]) => [id, { layer: '02-workflows', integrity: id, ...entry }]);
  return { request: { git, ...asked }, commit: '0'.repeat(40), skills: Object.fromEntries(entries) };
}

function mainFile(text: string) {
  return { files: [{ path: 'SKILL.md', bytes: Buffer.from(text), executable: false }] };
}

/** The stages of `resolveSource`, with a skill's id for its hash. `oldTexts` has the locked skills' main files, by id. */
async function resolved(repository: Repository, asked: Asked = {}, previous?: LockedSource, oldTexts: Repository = {}) {
  const readOld = async (ids: string[]) => new Map(ids.map((id) => [id, mainFile(oldTexts[id] ?? '')]));
  const source = await followIds(await discovered(repository, asked), previous, readOld);
  const selection = selectSkills(source, 'acme', previous);
  const selected = await readSelection(selection.picked, selection.notExcluded, ({ id, path }) => ({
    ...mainFile(repository[path] as string),
    integrity: id,
  }));
  const layers = assignLayers(source, selected, STANDARD_LAYERS, previous);
  return {
    ids: selected.map(({ id }) => id),
    lockedIds: selected.map(({ lockedId }) => lockedId),
    layers: selected.map(({ path }) => layers.get(path)?.layer),
    entries: lockEntries(source.request, selected, layers, previous),
    warnings: selectionWarnings(source, selection, 'acme', previous).map(({ message }) => message),
  };
}

describe('selection', () => {
  const repository = skillsAt('docs/docx', 'docs/pdf', 'code/lint', 'deprecated/fax', 'examples/demo');

  test.each<[Asked, string[]]>([
    [{}, ['lint', 'docx', 'pdf']],
    [{ skills: ['pdf', 'lint', 'docs/pdf'] }, ['pdf', 'lint']],
    [{ skills: ['docs'] }, ['docx', 'pdf']],
    [{ skills: ['d*'] }, ['docx']],
    [{ exclude: ['docs/*'] }, ['lint']],
    [{ path: 'docs', exclude: ['pdf'] }, ['docx']],
    [{ skills: ['fax'] }, ['fax']],
    [{ skills: ['examples/demo'] }, ['demo']],
  ])('%j picks %j', async (asked, ids) => {
    expect((await resolved(repository, asked)).ids).toEqual(ids);
  });

  test.each<Asked>([{ skills: ['pfd'] }, { exclude: ['pfd'] }, { overrides: { pfd: { as: 'x' } } }])(
    'a new entry that matches nothing is refused: %j',
    (asked) => expect(resolved(repository, asked)).rejects.toThrow('has no skill `pfd`'),
  );

  test('an old entry that matches nothing gets a warning', async () => {
    const asked = { skills: ['pdf', 'gone'] };
    const { ids, warnings } = await resolved(repository, asked, locked({ pdf: { path: 'docs/pdf' } }, asked));
    expect([ids, warnings]).toEqual([['pdf'], [`${git} has no skill \`gone\``]]);
  });

  test('a name that two skills have is refused', async () => {
    const two = { 'a/pdf': skillMd('one'), 'b/pdf': skillMd('two') };
    await expect(resolved(two, { skills: ['pdf'] })).rejects.toThrow('`pdf` could mean 2 skills');
  });

  test('a copy that is picked beside its original gets an id of its own', async () => {
    const { ids } = await resolved(skillsAt('a/pdf', 'b/pdf'), { skills: ['a/pdf', 'b/pdf'] });
    expect(ids).toEqual(['pdf', expect.stringMatching(/^pdf-[\da-f]{6}$/)]);
  });

  test('a locked skill that upstream broke stops the update', async () => {
    const broken = { ...repository, 'docs/pdf': '---\nname: [\n' };
    await expect(resolved(broken, {}, locked({ pdf: { path: 'docs/pdf' } }))).rejects.toThrow('is broken upstream');
  });
});

describe('skills that link to others', () => {
  const repository = {
    a: skillMd('a', 'See ../b/SKILL.md and ../a/SKILL.md'),
    b: skillMd('b', 'See ../c/SKILL.md and ../nowhere/x.md'),
    c: skillMd('c', 'See ../b/SKILL.md'),
    d: skillMd('d'),
  };

  test('bring them along, each once, through a cycle too', async () => {
    const { ids, entries } = await resolved(repository, { skills: ['a'] });
    expect(ids).toEqual(['a', 'b', 'c']);
    expect(Object.values(entries).map(({ via }) => via)).toEqual([undefined, ['a', 'c'], ['b']]);
  });

  test('bring none that is excluded', async () => {
    expect((await resolved(repository, { skills: ['a'], exclude: ['b'] })).ids).toEqual(['a']);
  });

  test('share the layer that the config sets for one of them', async () => {
    const { layers } = await resolved(repository, { overrides: { c: { layer: '04-tech-stack' } } });
    expect(layers).toEqual(['04-tech-stack', '04-tech-stack', '04-tech-stack', '02-workflows']);
  });
});

describe('a locked skill', () => {
  const body = 'Open the file.\nRead each page.\nFill in the form.\nSave it.';
  const oldTexts = { pdf: skillMd('pdf', body) };
  const movedAndRenamed = { 'new/forms': skillMd('forms', body) };
  const previous = locked({ pdf: { path: 'old/pdf' } });

  test('keeps its id when upstream renames it in place', async () => {
    expect((await resolved({ 'old/pdf': skillMd('forms') }, {}, previous)).ids).toEqual(['pdf']);
  });

  test('stays selected when upstream moves it out of the selected folder', async () => {
    const asked = { skills: ['old/*'] };
    const { entries } = await resolved(skillsAt('new/pdf'), asked, { ...previous, request: { git, ...asked } });
    expect(entries.pdf?.path).toBe('new/pdf');
  });

  test('is known by its text when upstream moves and renames it, and takes the new id', async () => {
    expect(await resolved(movedAndRenamed, {}, previous, oldTexts)).toMatchObject({
      ids: ['forms'],
      lockedIds: ['pdf'],
    });
  });

  test('keeps its id even then, if it has a patch', async () => {
    const patched = locked({ pdf: { path: 'old/pdf', patch: 'sha256-1' } });
    const { entries } = await resolved(movedAndRenamed, {}, patched, oldTexts);
    expect(entries).toMatchObject({ pdf: { path: 'new/forms', patch: 'sha256-1' } });
  });

  test('is not taken for a new skill with another text', async () => {
    expect((await resolved(skillsAt('new/lint'), {}, previous, oldTexts)).lockedIds).toEqual([undefined]);
  });

  test('keeps its acceptance only while its content is the same', async () => {
    const accepted = ['HOOKS'];
    const both = locked({ a: { path: 'a', accepted }, b: { path: 'b', accepted, integrity: 'older' } });
    const { entries } = await resolved(skillsAt('a', 'b'), {}, both);
    expect([entries.a?.accepted, entries.b?.accepted]).toEqual([accepted, undefined]);
  });
});

describe('a layer', () => {
  const path = '04-tech-stack/pdf';
  const lockedIn = (layer: string, asked?: Asked) => locked({ pdf: { path, layer } }, asked);

  test.each<[string, Asked, LockedSource | undefined, string]>([
    ['is inferred for a new skill', {}, undefined, '04-tech-stack'],
    ['is kept from the lock', {}, lockedIn('02-workflows'), '02-workflows'],
    ['of the config beats that of the lock', { layer: '02-workflows' }, lockedIn('04-tech-stack'), '02-workflows'],
    ['is inferred again if the locked one is gone', {}, lockedIn('gone'), '04-tech-stack'],
    [
      'is inferred again if the config stops setting it',
      {},
      lockedIn('02-workflows', { layer: '02-workflows' }),
      '04-tech-stack',
    ],
  ])('%s', async (_, asked, previous, layer) => {
    expect((await resolved(skillsAt(path), asked, previous)).layers).toEqual([layer]);
  });
});

describe('widening a request', () => {
  const repository = skillsAt('docs/docx', 'docs/pdf', 'code/lint', 'deprecated/fax');

  test.each<[Asked, Asked, Asked]>([
    [{ skills: ['pdf'] }, { skills: ['lint'] }, { skills: ['pdf', 'lint'] }],
    [{ skills: ['pdf'] }, {}, {}],
    [{ skills: ['fax'] }, {}, { skills: ['*', 'deprecated/fax'] }],
    [{ path: 'docs' }, { path: 'code' }, { skills: ['./docs', './code'] }],
    [{ exclude: ['docs/*'] }, { skills: ['pdf'] }, { exclude: ['docx'] }],
    [{ skills: ['pdf'] }, { layer: 'team' }, { skills: ['pdf'], layer: 'team' }],
    [
      { skills: ['pdf'] },
      { skills: ['lint'], layer: 'team' },
      { skills: ['pdf', 'lint'], overrides: { lint: { layer: 'team' } } },
    ],
  ])('%j with %j gives %j', async (had, asked, widened) => {
    const request = widenRequest(await discovered(repository, had), await discovered(repository, asked));
    expect(normalizeRequest(request)).toEqual(normalizeRequest({ git, ...widened }));
  });
});
