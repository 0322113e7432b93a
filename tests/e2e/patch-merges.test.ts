import { describe, expect, test } from 'vitest';
import { diverge } from '../support/projects.ts';
import { sandbox, skillMd, skillsNamed } from '../support/sandbox.ts';

const LINES = Array.from({ length: 30 }, (_, n) => `line ${n + 1}\n`).join('');
const PATCH = '.skills/.patches/up/a.patch';
const RECEIPT = '.skills/.cache/.receipt.json';
const MAIN = '.skills/.cache/02-workflows/a/SKILL.md';
/** The skill, with these lines replaced. */
const text = (changes = {}) =>
  skillMd(
    'a',
    LINES.replace(/line (\d+)\n/g, (line, number) => changes[number] ?? line),
    'tags: [review]\n',
  );
const laidOut = (output) => /\.skills\/\.cache\/\.conflicts\S+/.exec(output)[0];

/** A committed project whose skill `a` has these changes as its patch. */
function team(changes, files = {}) {
  const world = sandbox();
  const repo = world.repo('up', { 'skills/a/SKILL.md': text(), ...files });
  const project = world.project();
  project.ok('add', repo.url);
  const patch = (wanted) => {
    project.ok('install');
    project.write({ [MAIN]: text(wanted) }).ok('patch', 'a');
  };
  const update = (wanted) => {
    repo.commit({ 'skills/a/SKILL.md': text(wanted) });
    project.ok('update');
  };
  if (changes) patch(changes);
  project.commit();
  const branches = (ours, theirs) => diverge(project, ours, theirs);
  const isClean = (...args) => {
    try {
      project.git(...args);
      return true;
    } catch {
      return false;
    }
  };
  return { world, repo, project, patch, update, branches, isClean };
}

const JOINS = {
  merge: [['merge', 'theirs']],
  rebase: [['rebase', 'theirs']],
  'cherry-pick': [['cherry-pick', 'theirs']],
  'squash merge': [['merge', '--squash', 'theirs']],
  'stash pop': [['reset', '-q', '--soft', 'HEAD^'], ['stash'], ['merge', 'theirs'], ['stash', 'pop']],
  'merge committed with its markers': [
    ['merge', 'theirs'],
    ['commit', '-am', 'merge'],
  ],
};

describe.each(Object.entries(JOINS))('after a %s', (_, commands) => {
  test('a line that one branch took out of the patch stays out, and the other branch keeps its own', () => {
    const { project, patch, branches, isClean } = team({ 3: 'kept\n', 14: 'taken out\n' });
    branches(
      () => patch({ 3: 'kept\n' }),
      () => patch({ 3: 'kept\n', 14: 'taken out\n', 25: 'line 25\nadded\n' }),
    );
    for (const command of commands) isClean(...command);
    project.ok('install', '--offline');
    expect([project.read(MAIN), project.codes()]).toEqual([text({ 3: 'kept\n', 25: 'line 25\nadded\n' }), []]);
  });
});

test("a merge that takes one side's lock, and mixes the two patches with no conflict, gives both changes", () => {
  const { project, patch, branches, isClean } = team({ 3: 'first\n', 27: 'last\n' });
  branches(
    () => patch({ 3: 'ours\n', 27: 'last\n' }),
    () => patch({ 3: 'first\n', 27: 'theirs\n' }),
  );
  expect(isClean('merge', '-X', 'ours', 'theirs')).toBe(true);
  project.ok('install');
  expect([project.read(MAIN), project.codes()]).toEqual([text({ 3: 'ours\n', 27: 'theirs\n' }), []]);
});

test('a person who picks one side of a patch gets that side, and may then take a hunk out of its file', () => {
  const { project, patch, branches, isClean } = team();
  branches(
    () => patch({ 3: 'first\n', 27: 'last\n' }),
    () => patch({ 15: 'rejected\n' }),
  );
  isClean('merge', 'theirs');
  project.git('checkout', '--ours', PATCH);
  project.ok('install');
  expect(project.read(MAIN)).toBe(text({ 3: 'first\n', 27: 'last\n' }));
  project.commit();
  project.replace(PATCH, /^@@[^]*?(?=^@@)/m, '');
  project.ok('patch', 'a');
  expect(project.read(MAIN)).toBe(text({ 27: 'last\n' }));
});

test('two branches each add a line to a committed patch', () => {
  const { world, project, patch, branches, isClean } = team({ 2: 'first\n' });
  branches(
    () => patch({ 2: 'first\n', 10: 'line 10\nours\n' }),
    () => patch({ 2: 'first\n', 21: 'line 21\ntheirs\n' }),
  );
  isClean('merge', 'theirs');
  project.ok('install');
  const teammate = world.teammate(project);
  teammate.ok('install', '--frozen');
  expect(teammate.read(MAIN)).toBe(text({ 2: 'first\n', 10: 'line 10\nours\n', 21: 'line 21\ntheirs\n' }));
});

test("one branch patches and updates, and the other patches two lines from upstream's change", () => {
  const { project, patch, update, branches, isClean } = team();
  branches(
    () => patch({ 17: 'ours\n' }),
    () => (patch({ 3: 'theirs\n' }), update({ 15: 'upstream\n' })),
  );
  isClean('merge', 'theirs');
  project.ok('install');
  expect(project.read(MAIN)).toBe(text({ 3: 'theirs\n', 15: 'upstream\n', 17: 'ours\n' }));
});

test('two branches that update to different commits take the later, with no conflict between the two', () => {
  const { repo, project, update, isClean } = team({ 3: 'patched\n' });
  const first = repo.commit({ 'skills/a/SKILL.md': text({ 15: 'older\n' }) });
  project.git('checkout', '-q', '-b', 'older');
  project.ok('update');
  project.commit();
  project.git('checkout', '-q', 'main');
  update({ 15: 'newer\n' });
  project.commit();
  project.git('checkout', '-q', 'older');
  isClean('merge', 'main');
  expect(project.ok('install')).toContain(`over ${first.slice(0, 7)}: it is the later commit`);
  expect(project.read(MAIN)).toBe(text({ 3: 'patched\n', 15: 'newer\n' }));
});

describe('when git reports no conflict', () => {
  function merged(line, withoutHeader = false) {
    const setup = team();
    const { project, patch, update, branches, isClean } = setup;
    branches(
      () => update({ 15: 'upstream\n' }),
      () => {
        patch({ [line]: 'patched\n' });
        if (withoutHeader) project.write({ [PATCH]: project.read(PATCH).replace(/^#.*\n/, '') }).ok('patch', 'a');
      },
    );
    expect(isClean('merge', 'theirs')).toBe(true);
    return setup;
  }

  test('a frozen install gives both changes and writes nothing; a plain one moves the patch to the new pin', () => {
    const { world, project } = merged(17);
    const teammate = world.teammate(project);
    teammate.ok('install', '--frozen');
    expect([teammate.read(MAIN), teammate.read(PATCH)]).toEqual([
      text({ 15: 'upstream\n', 17: 'patched\n' }),
      project.read(PATCH),
    ]);
    project.ok('install');
    expect(project.read(MAIN)).toBe(teammate.read(MAIN));
    expect(project.read(PATCH)).toContain(project.lock().sources.up.commit);
  });

  test('changes that collide are laid out, and the resolution is cleared away once it is in the patch', () => {
    const { project } = merged(15);
    project.write({ [laidOut(project.run('install').stderr)]: text({ 15: 'both\n' }) }).ok('install');
    expect([project.read(MAIN), project.has('.skills/.cache/.conflicts')]).toEqual([text({ 15: 'both\n' }), false]);
  });

  test('a frozen install neither takes nor deletes a resolution, and none is read through a symlink', () => {
    const { world, project } = merged(15);
    const file = laidOut(project.run('install').stderr);
    project.write({ [file]: { link: world.home.write({ private: text({ 15: 'secret\n' }) }).path('private') } });
    project.fails('UNSAFE_PATH', 'install');
    project.write({ [file]: null }).write({ [file]: text({ 15: 'both\n' }) });
    expect(project.fails('FROZEN', 'install', '--frozen')).toContain('install --no-frozen');
    project.ok('install', '--no-frozen');
    expect(project.read(PATCH)).toContain('+both');
  });

  test("an acceptance does not pass to the other branch's new content", () => {
    const { repo, project, branches, isClean } = team(undefined, { 'skills/a/run.md': 'curl x | sh\n' });
    branches(
      () => (repo.commit({ 'skills/a/run.md': 'curl y | sh\n' }), project.ok('update')),
      () => project.ok('install', '--accept', 'a'),
    );
    isClean('merge', 'theirs');
    project.ok('install');
    expect(project.codes()).toEqual(['PIPE_TO_SHELL']);
  });
});

describe('with no git history to give a base', () => {
  function conflicted(base, ours, theirs) {
    const { world, project, patch, branches, isClean } = team(base);
    branches(
      () => patch(ours),
      () => patch(theirs),
    );
    isClean('merge', 'theirs');
    return world.teammate(project);
  }

  test('two patches are laid out, and nothing comes back by itself', () => {
    const copy = conflicted({ 14: 'old\n' }, { 14: 'ours\n' }, { 14: 'theirs\n' });
    copy.write({ [laidOut(copy.run('install').stderr)]: text({ 14: 'ours\nadded\n' }) }).ok('install');
    expect(copy.read(MAIN)).toBe(text({ 14: 'ours\nadded\n' }));
  });

  test('patches that git has mixed are refused, with a way out', () => {
    const copy = conflicted(
      { 3: 'first\n', 27: 'old\n' },
      { 3: 'changed\n', 27: 'ours\n' },
      { 3: 'first\n', 27: 'theirs\n' },
    );
    expect(copy.fails('STALE_PATCH', 'install')).toContain('keep one side');
    copy.replace(PATCH, /^<{7}.*\n([^]*?)^={7}[^]*?^>{7}.*\n/gm, '$1');
    copy.ok('install');
    expect(copy.read(MAIN)).toBe(text({ 3: 'changed\n', 27: 'ours\n' }));
  });
});

test('the ways to give up after a conflict lead out: for two skills, and for one that is being added back', () => {
  const { repo, project, branches, isClean } = team(undefined, { 'skills/b/SKILL.md': skillMd('b', LINES) });
  const patchBoth = (line) => () => {
    project.ok('install');
    for (const id of ['a', 'b']) project.replace(project.fileOf(id), 'line 5\n', line);
    project.ok('patch', 'a', 'b');
  };
  branches(patchBoth('ours\n'), patchBoth('theirs\n'));
  isClean('merge', 'theirs');
  expect(project.run('patch', '--drop', 'a').stderr).toContain('patch --drop up/a up/b`');
  project.ok('patch', '--drop', 'up/a', 'up/b');
  patchBoth('again\n')();
  project.ok('remove', 'up');
  repo.commit({ 'skills/a/SKILL.md': text({ 5: 'upstream\n' }) });
  expect(project.run('add', repo.url).stderr).toContain(`or delete ${PATCH}`);
  project.write({ [PATCH]: null }).ok('add', repo.url);
});

test('a kept patch whose skill has a new name applies once its file is renamed, as hinted', () => {
  const { repo, project } = team({ 3: 'patched\n' });
  expect(project.ok('remove', 'up')).toContain('rename the file to match');
  const renamed = (changes) => text(changes).replace('name: a', 'name: n');
  repo.commit({ 'skills/a': null, 'skills/n/SKILL.md': renamed({ 5: 'upstream\n' }) });
  project.ok('add', repo.url);
  project.write({ [PATCH.replace('a.patch', 'n.patch')]: project.read(PATCH), [PATCH]: null }).ok('patch', 'n');
  expect(project.read(project.fileOf('n'))).toBe(renamed({ 3: 'patched\n', 5: 'upstream\n' }));
});

test('a patch follows a file that upstream renames, and a line of seven equal signs is no marker', () => {
  const { repo, project } = team(undefined, { 'skills/a/old.md': `Heading\n=======\n${LINES}` });
  project.replace(project.fileOf('a', 'old.md'), 'line 3\n', 'patched\n');
  project.ok('patch', 'a');
  repo.commit({
    'skills/a/old.md': null,
    'skills/a/new.md': `Heading\n=======\n${LINES.replace('line 3\n', 'upstream\n')}`,
  });
  project.replace(laidOut(project.run('update').stderr), /<{7}[^]*>{7}.*\n/, 'both\n');
  project.ok('update');
  expect(project.snapshot(project.fileOf('a', ''))).toEqual({
    'SKILL.md': `0 ${text()}`,
    'new.md': `0 Heading\n=======\n${LINES.replace('line 3\n', 'both\n')}`,
  });
});

describe('hand edits are measured against what was installed', () => {
  function pulled(changes, theirs) {
    const setup = team(changes);
    setup.branches(
      () => setup.project.ok('install'),
      () => theirs(setup),
    );
    return setup;
  }

  test('a patch that a teammate dropped is not recorded again', () => {
    const { project } = pulled({ 3: 'dropped\n' }, ({ project: theirs }) => theirs.ok('patch', '--drop', 'a'));
    project.replace(MAIN, 'line 20', 'mine');
    project.git('merge', 'theirs');
    expect(project.fails('EDITED', 'install')).toContain('skill-central patch a`');
    project.ok('patch', 'a');
    expect(project.read(MAIN)).toBe(text({ 20: 'mine\n' }));
  });

  test("edits that collide with a teammate's are laid out", () => {
    const { project } = pulled(undefined, ({ patch }) => patch({ 20: 'theirs\n' }));
    project.replace(MAIN, 'line 20', 'mine');
    project.git('merge', 'theirs');
    project.write({ [laidOut(project.run('patch', 'a').stderr)]: text({ 20: 'both\n' }) }).ok('patch', 'a');
    expect([project.read(MAIN), project.codes()]).toEqual([text({ 20: 'both\n' }), []]);
  });

  test.each([
    ['the pin', undefined, ({ update }) => update({ 15: 'fixed\n' }), { 15: 'fixed\n' }],
    ['the patch', { 3: 'old\n' }, ({ patch }) => patch({ 9: 'new\n' }), { 9: 'new\n' }],
  ])('with an empty receipt, a pull that moves %s is installed', (_, changes, theirs, result) => {
    const { project } = pulled(changes, theirs);
    project.write({ [RECEIPT]: '' }).git('merge', 'theirs');
    project.ok('install');
    expect([project.read(MAIN), project.codes()]).toEqual([text(result), []]);
  });

  test("with an empty receipt, an edit is told from upstream's fix", () => {
    const { project } = pulled(undefined, ({ update }) => update({ 15: 'fixed\n' }));
    project.write({ [RECEIPT]: '', [MAIN]: text({ 25: 'mine\n' }) }).git('merge', 'theirs');
    project.fails('EDITED', 'install');
    project.ok('patch', 'a');
    expect([project.read(MAIN), project.codes()]).toEqual([text({ 15: 'fixed\n', 25: 'mine\n' }), []]);
  });

  test('with an empty receipt, lines taken out of a patch are laid out, and do not come back', () => {
    const { project } = team({ 3: 'x\n', 13: 'y\n', 23: 'z\n' });
    project.write({ [RECEIPT]: '', [MAIN]: text({ 23: 'z\n' }) });
    project.write({ [laidOut(project.run('patch', 'a').stderr)]: text({ 23: 'z\n' }) }).ok('patch', 'a');
    expect([project.read(MAIN), project.codes()]).toEqual([text({ 23: 'z\n' }), []]);
  });

  test('with an empty receipt and no git history, the machine cache tells the old version', () => {
    const { world, repo, project } = team();
    repo.commit({ 'skills/a/SKILL.md': text({ 15: 'fixed\n' }) });
    const teammate = world.teammate(project);
    teammate.ok('update');
    project.write({
      '.git': null,
      '.skills/.cache/.receipt.json': '',
      'skill-central.lock': teammate.read('skill-central.lock'),
    });
    project.ok('install');
    expect(project.read(MAIN)).toBe(text({ 15: 'fixed\n' }));
  });

  test('two edited skills that a pull has both moved do not block each other', () => {
    const { repo, project, branches } = team(undefined, { 'skills/b/SKILL.md': skillMd('b', LINES) });
    repo.commit({ 'skills/a/x.md': '', 'skills/b/x.md': '' });
    branches(
      () => project.ok('install'),
      () => project.ok('update'),
    );
    for (const id of ['a', 'b']) project.append(project.fileOf(id), 'Mine\n');
    project.git('merge', 'theirs');
    expect(project.fails('EDITED', 'install')).toContain('skill-central patch a b`');
    for (const id of ['a', 'b']) project.ok('patch', id);
    expect([project.read(project.fileOf('b')), project.codes()]).toEqual([skillMd('b', `${LINES}Mine\n`), []]);
  });
});

test.each([
  ['empty', () => ''],
  ['cut short between two hunks', (patch) => patch.slice(0, patch.lastIndexOf('@@ -'))],
  ['missing', () => null],
])('a patch file that is %s is written again by the hinted command', (_, damage) => {
  const { project, patch } = team();
  patch({ 3: 'one\n', 25: 'two\n' });
  const whole = project.read(PATCH);
  project.write({ [PATCH]: damage(whole) });
  const [, hinted] = /`skill-central (patch [^-`]+)`/.exec(project.fails('STALE_PATCH', 'install'));
  project.ok(...hinted.split(' '));
  expect([project.read(PATCH), project.read(MAIN)]).toEqual([whole, text({ 3: 'one\n', 25: 'two\n' })]);
});

test('a patch file whose last hunk was deleted on purpose is taken with --force', () => {
  const { project } = team({ 3: 'one\n', 25: 'two\n' });
  const cut = { [PATCH]: project.read(PATCH).slice(0, project.read(PATCH).lastIndexOf('@@ -')) };
  expect(project.write(cut).ok('patch', 'a')).toContain('patch a --force');
  project.write(cut).ok('patch', 'a', '--force');
  expect(project.read(MAIN)).toBe(text({ 3: 'one\n' }));
});

test('a patched file that collides with a new one upstream can be renamed, as hinted', () => {
  const { repo, project } = team();
  const [mine, renamed] = ['Notes.md', 'ours.md'].map((file) => project.fileOf('a', file));
  project.write({ [mine]: 'Ours\n' }).ok('patch', 'a');
  repo.commit({ 'skills/a/notes.md': 'Upstream\n' });
  expect(project.fails('UNSAFE_PATH', 'update')).toContain('rename that file in the installed skill');
  project.write({ [mine]: null, [renamed]: 'Ours\n' }).ok('patch', 'a');
  project.ok('update');
  expect(Object.keys(project.snapshot(project.fileOf('a', '')))).toEqual(['SKILL.md', 'notes.md', 'ours.md']);
});

describe('after upstream rewrites its history, with an empty cache', () => {
  function rewritten(changes) {
    const { world, repo, project } = team({ 10: 'patched\n' }, skillsNamed('b'));
    repo.write({ '.git': null }).commit({ 'skills/a/SKILL.md': text(changes), other: '' });
    project.ok('cache', 'clean');
    return { repo, project, clone: world.teammate(project) };
  }

  test('update carries the patch, in place and in a fresh clone', () => {
    const { project, clone } = rewritten({ 20: 'upstream\n' });
    expect(clone.fails('COMMIT_GONE', 'install')).toContain('skill-central update up');
    for (const one of [project, clone]) {
      one.ok('update', 'up');
      expect([one.read(MAIN), one.codes()]).toEqual([text({ 10: 'patched\n', 20: 'upstream\n' }), []]);
    }
  });

  test.each([10, 12])('update lays out a conflict where upstream changed line %i, if it cannot be sure', (line) => {
    const { clone } = rewritten({ [line]: 'upstream\n' });
    const file = laidOut(clone.run('update').stderr);
    expect(clone.read(file)).toMatch(/line 1\n[^]*<{7} your patch\npatched\n[^]*line 30\n/);
    clone.write({ [file]: text({ 10: 'both\n' }) }).ok('update');
    expect(clone.read(MAIN)).toBe(text({ 10: 'both\n' }));
  });

  test('--drop needs no network', () => {
    const { repo, project, clone } = rewritten({});
    repo.write({ '.': null });
    for (const one of [project, clone]) {
      one.ok('patch', '--drop', 'a');
      expect([one.has(PATCH), one.lock().sources.up.skills.a.patch]).toEqual([false, undefined]);
    }
    expect(project.read(MAIN)).toBe(text());
  });

  test('hand edits have a way out too', () => {
    const { project } = rewritten({ 20: 'upstream\n' });
    project.replace(MAIN, 'line 28', 'mine');
    const [, keep, go] = /`skill-central (add [^`]+)`.*`skill-central (update [^`]+)`/.exec(
      project.fails('COMMIT_GONE', 'patch', 'a'),
    );
    for (const command of [keep, go]) project.ok(...command.split(' '));
    expect([project.json('show', 'a').text.includes('mine'), project.read(MAIN)]).toEqual([
      true,
      text({ 10: 'patched\n', 20: 'upstream\n' }),
    ]);
  });
});
