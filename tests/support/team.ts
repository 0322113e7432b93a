/**
 * A team at work on one patched skill. Beside the lock, each clone commits the skill as plain files in `plain/`, so
 * that every merge, rebase, cherry-pick and stash pop shows what git itself makes of them.
 */
import { spawnSync } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { seeded } from './random.ts';
import { skillMd } from './sandbox.ts';

const FILES = ['SKILL.md', 'notes.md'];
const INSTALLED = '.skills/.cache/02-workflows/a';
const CONFLICT = /^<{7}.*\n([^]*?)^={7}\n([^]*?)^>{7}.*\n/gm;
const numbered = (name, amount) => Array.from({ length: amount }, (_, n) => `${name} ${n}\n`).join('');
const readSkill = (folder, base) => Object.fromEntries(FILES.map((file) => [file, folder.read(`${base}/${file}`)]));
const below = (base, files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`${base}/${file}`, text]));

export class Team {
  /** What happened, for the message of a failure. */
  log = [];
  /** Upstream's commits, oldest first, with the skill's files. */
  releases = [];
  lines = 0;

  /** `run(clone, ...words)` runs a command, and gives its error, if any. `tally` counts what the histories covered. */
  constructor(world, seed, run, tally) {
    Object.assign(this, { world, run, tally, random: seeded(seed * 7919) });
    this.hasTags = seed % 2 === 0;
    this.size = seed % 3 === 0 ? 3 : 2;
  }

  async setUp() {
    const files = { 'SKILL.md': skillMd('a', numbered('line', 30)), 'notes.md': numbered('note', 8) };
    this.upstream = this.world.repo('up', { 'skills/b/SKILL.md': skillMd('b') });
    this.release(files);
    const first = this.world.project('clone-0');
    first.git('config', '--global', 'core.editor', 'true');
    first.git('config', '--global', 'maintenance.auto', 'false');
    first.git('config', '--global', 'merge.conflictStyle', this.random.pick(['merge', 'diff3']));
    await this.succeeds(first, 'add', this.hasTags ? '../up@^1' : '../up');
    first.commit(below('plain', files));
    this.clones = [first];
    for (let n = 1; n < this.size; n++) {
      this.world.folder('.').git('clone', '-q', 'clone-0', `clone-${n}`);
      this.clones.push(this.world.project(`clone-${n}`));
      await this.succeeds(this.clones[n], 'install');
    }
    for (const clone of this.clones) clone.installed = files;
  }

  async step() {
    const clone = this.random.pick(this.clones);
    const other = this.random.pick(this.clones.filter((one) => one !== clone));
    const actions = {
      editAndPatch: 8,
      edit: 2,
      patch: 1,
      drop: 1,
      changeUpstream: 3,
      update: 3,
      commit: 1,
      merge: 4,
      rebase: 2,
      cherryPick: 1,
      stashAndMerge: 1,
    };
    const action = this.random.pick(Object.entries(actions).flatMap(([name, weight]) => Array(weight).fill(name)));
    this.log.push(`${action} in ${this.clones.indexOf(clone)}, other ${this.clones.indexOf(other)}`);
    await this[action](clone, other);
  }

  release(files) {
    const tag = this.hasTags ? `v1.${this.releases.length}.0` : '';
    this.releases.push({ files, commit: this.upstream.commit(below('skills/a', files), tag) });
  }

  changeUpstream() {
    const { files } = this.releases.at(-1);
    // Upstream never undoes its own change: git would keep that change, where we follow the newer pin.
    this.release(this.random() < 0.2 ? files : this.changed(files, 'upstream', /^(line|note) /));
  }

  /** Inserts, replaces or deletes one line. The team's own lines are the likeliest to go. */
  changed(files, author, mayDelete = /./) {
    const file = this.random() < 0.8 ? 'SKILL.md' : 'notes.md';
    const lines = files[file].match(/.*\n/g);
    const first = file === 'SKILL.md' ? 4 : 1;
    const teams = lines.flatMap((line, at) => (line.startsWith(author) ? at : []));
    const at =
      teams.length > 0 && this.random() < 0.3
        ? this.random.pick(teams)
        : first + this.random.below(lines.length - first);
    const kind = this.random.pick(['insert', 'replace', 'delete']);
    const deletes = kind !== 'insert' && at < lines.length - 1 && mayDelete.test(lines[at]);
    lines.splice(at, Number(deletes), ...(kind === 'delete' && deletes ? [] : [`${author} ${++this.lines}\n`]));
    return { ...files, [file]: lines.join('') };
  }

  edit(clone) {
    clone.write(below(INSTALLED, this.changed(readSkill(clone, INSTALLED), 'team')));
  }

  async editAndPatch(clone) {
    this.edit(clone);
    await this.patch(clone);
  }

  async patch(clone) {
    const expected = this.mergeFiles(clone.installed, readSkill(clone, INSTALLED), readSkill(clone, 'plain'));
    this.expectInstalled(clone, await this.settle(clone, expected, 'patch', 'a'));
  }

  async drop(clone) {
    await this.succeeds(clone, 'patch', '--drop', 'a', ...(this.isEdited(clone) ? ['--force'] : []));
    this.expectInstalled(clone, this.pinOf(clone.read('skill-central.lock')).files);
    expect(clone.has('.skills/.patches/up/a.patch')).toBe(false);
  }

  async update(clone) {
    if (this.isEdited(clone)) await this.patch(clone);
    const [from, to] = [this.pinOf(clone.read('skill-central.lock')), this.releases.at(-1)];
    const expected = this.mergeFiles(from.files, readSkill(clone, 'plain'), to.files);
    this.expectInstalled(clone, await this.settle(clone, expected, 'update'));
    expect(this.pinOf(clone.read('skill-central.lock'))).toBe(to);
  }

  commit(clone) {
    clone.git('add', '-A');
    this.tryGit(clone, 'commit', '-q', '-m', `step ${this.log.length}`);
  }

  fetch(clone, other) {
    this.commit(other);
    clone.git('fetch', '-q', other.dir, 'main');
  }

  async merge(clone, other) {
    this.commit(clone);
    this.fetch(clone, other);
    if (this.tryGit(clone, 'merge', '--no-edit', 'FETCH_HEAD')) return this.afterCleanMerge(clone);
    await this.afterConflict(
      clone,
      'merge',
      clone.git('merge-base', '--all', 'HEAD', 'MERGE_HEAD').split('\n'),
      'MERGE_HEAD',
    );
    this.commit(clone);
  }

  async rebase(clone, other) {
    this.commit(clone);
    this.fetch(clone, other);
    for (
      let isDone = this.tryGit(clone, 'rebase', 'FETCH_HEAD');
      !isDone;
      isDone = this.tryGit(clone, 'rebase', '--continue')
    ) {
      await this.afterConflict(clone, 'rebase', ['REBASE_HEAD^'], 'REBASE_HEAD');
      clone.git('add', '-A');
    }
    await this.afterCleanMerge(clone);
  }

  async cherryPick(clone, other) {
    this.commit(clone);
    this.fetch(clone, other);
    const commit = clone.git('rev-list', '--max-count=1', '--no-merges', 'HEAD..FETCH_HEAD');
    if (!commit) return;
    if (this.tryGit(clone, 'cherry-pick', '--keep-redundant-commits', commit)) return this.afterCleanMerge(clone);
    await this.afterConflict(clone, 'cherry-pick', [`${commit}^`], commit);
    clone.commit();
  }

  async stashAndMerge(clone, other) {
    clone.git('add', '-A');
    if (clone.git('status', '--porcelain') === '') return this.merge(clone, other);
    clone.git('stash', '-q');
    await this.merge(clone, other);
    this.commit(clone);
    if (this.tryGit(clone, 'stash', 'pop')) return this.afterCleanMerge(clone);
    await this.afterConflict(clone, 'stash pop', ['stash^'], 'stash');
    clone.git('add', '-A');
    clone.git('stash', 'drop', '-q');
  }

  /** People do not always run `install` after a pull. */
  async afterCleanMerge(clone) {
    this.count('merges with no conflict');
    if (this.random() < 0.25) return;
    await this.install(clone, { files: readSkill(clone, 'plain'), conflicts: [] });
  }

  async afterConflict(clone, kind, bases, theirs) {
    const conflicts = FILES.filter((file) => clone.read(`plain/${file}`).includes('<<<<<<<'));
    let expected = { files: readSkill(clone, 'plain'), conflicts };
    const pinAt = (commit) => this.pinOf(clone.git('show', `${commit}:skill-central.lock`));
    const byAge = (pins) => pins.sort((a, b) => this.releases.indexOf(a) - this.releases.indexOf(b));
    const [base, ourPin, theirPin] = [byAge(bases.map(pinAt)).at(-1), pinAt('HEAD'), pinAt(theirs)];
    const [older, newer] = byAge([ourPin, theirPin]);
    const pin = ourPin === base ? theirPin : theirPin === base ? ourPin : newer;

    // Where both sides moved the pin, upstream's own history is no conflict: the base first moves to the older pin.
    if (![ourPin, theirPin].some(({ files }) => isDeepStrictEqual(files, base.files))) {
      const staged = (file, commit) => (conflicts.includes(file) && commit === bases[0] ? ':1' : commit);
      const filesAt = (commit) =>
        Object.fromEntries(
          FILES.map((file) => [file, `${clone.git('show', `${staged(file, commit)}:plain/${file}`)}\n`]),
        );
      const moved = this.mergeFiles(base.files, filesAt(bases[0]), older.files);
      const fromOlder = this.mergeFiles(
        moved.conflicts.length > 0 ? filesAt(bases[0]) : moved.files,
        filesAt('HEAD'),
        filesAt(theirs),
      );
      const isGitRight = conflicts.length === 0 && byAge([base, older])[0] === base;
      if (!isGitRight && fromOlder.conflicts.length < conflicts.length)
        this.count('conflicts only between two upstream versions');
      if (!isGitRight) expected = fromOlder;
    }
    this.count(`${kind}, ${expected.conflicts.length > 0 ? 'conflict' : 'clean'}`);
    this.log.push(`  ${kind} stopped, expecting conflicts in [${expected.conflicts.join()}]`);
    if (this.random() < 0.2) clone.git('add', '-A');
    await this.install(clone, expected);
    expect(this.pinOf(clone.read('skill-central.lock'))).toBe(pin);
  }

  /** Hand edits stay through an install, or stop it until they are in the patch. */
  async install(clone, expected) {
    const [wasEdited, onDisk] = [this.isEdited(clone), readSkill(clone, INSTALLED)];
    const files = await this.settle(clone, { ...expected, mayStop: wasEdited }, 'install');
    // An edited file that the merge has given the same text is no longer in the way.
    const isInTheWay = (file) => ![clone.installed[file], files[file]].includes(onDisk[file]);
    if (!FILES.some(isInTheWay)) return this.expectInstalled(clone, files);
    expect(readSkill(clone, INSTALLED)).toEqual(onDisk);
    clone.write(below('plain', files));
    this.count('hand edits across a merge');
    await this.patch(clone);
  }

  /** Runs a command, resolves the conflicts that git has too, and gives the files that the skill should then have. */
  async settle(clone, { files, conflicts, mayStop }, ...command) {
    let error = await this.run(clone, ...command);
    const result = { ...files };
    if (conflicts.length > 0) {
      const laidOut = error?.message.match(/\.skills\/\.cache\/\.conflicts\S+/g) ?? [];
      expect([error?.code, laidOut.map((file) => file.split('/').at(-1))], error?.message).toEqual([
        'PATCH_CONFLICT',
        conflicts,
      ]);
      for (const [at, file] of laidOut.entries()) {
        // A line of its own keeps each resolution apart from every earlier one.
        const resolve = (_, ours, theirs) => `${this.random.pick([ours, theirs])}team ${++this.lines}\n`;
        result[conflicts[at]] = clone.read(file).replace(CONFLICT, resolve);
        clone.write({ [file]: result[conflicts[at]] });
      }
      this.count(`conflicts laid out by ${command[0]}`);
      error = await this.run(clone, ...command);
    }
    if (!(mayStop && error?.code === 'EDITED')) expect(error).toBeUndefined();
    return result;
  }

  expectInstalled(clone, files) {
    expect(readSkill(clone, INSTALLED)).toEqual(files);
    clone.write(below('plain', files));
    clone.installed = files;
  }

  /** At the end, someone with only the committed files and an empty cache gets the same text. */
  async expectRestorable() {
    const clone = this.random.pick(this.clones);
    const newcomer = this.world.teammate(clone);
    await this.succeeds(newcomer, 'install', '--frozen');
    expect(readSkill(newcomer, INSTALLED)).toEqual(readSkill(clone, 'plain'));
  }

  /** Git's three-way merge of each file. */
  mergeFiles(base, ours, theirs) {
    const merge = { files: {}, conflicts: [] };
    for (const file of FILES) {
      const texts = { ours: ours[file], base: base[file], theirs: theirs[file] };
      merge.files[file] = texts.ours === texts.base ? texts.theirs : texts.ours;
      if (new Set(Object.values(texts)).size < 3) continue;
      const { dir, env } = this.world.folder('oracle').write(texts);
      const { status, stdout } = spawnSync('git', ['merge-file', '-p', ...Object.keys(texts)], {
        cwd: dir,
        env,
        encoding: 'utf8',
      });
      merge.files[file] = stdout;
      if (status !== 0) merge.conflicts.push(file);
    }
    return merge;
  }

  isEdited = (clone) => !isDeepStrictEqual(readSkill(clone, INSTALLED), clone.installed);
  pinOf = (lock) => this.releases.find(({ commit }) => lock.includes(commit));
  tryGit = ({ dir, env }, ...args) => spawnSync('git', args, { cwd: dir, env }).status === 0;
  count = (what) => (this.tally[what] = (this.tally[what] ?? 0) + 1);

  async succeeds(clone, ...command) {
    expect(await this.run(clone, ...command)).toBeUndefined();
  }
}
