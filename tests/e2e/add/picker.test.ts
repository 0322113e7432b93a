import { describe, expect, test } from 'vitest';
import { sandbox, skillMd, skillsNamed } from '../../support/sandbox.ts';
import { KEYS, startInTerminal } from '../../support/terminal.ts';

/** Starts to add a source that is just large enough for the picker, and waits for the first question. */
async function openPicker() {
  const world = sandbox();
  const repo = world.repo('up', {
    ...skillsNamed(...Array.from({ length: 19 }, (_, n) => `filler-${n}`), 'zebra'),
    'skills/yak/SKILL.md': skillMd('yak').replace('About yak', 'Shaving'),
  });
  const project = world.project();
  const terminal = startInTerminal(project, `add ${repo.url}`);
  await terminal.shows('This source has 21 skills.');
  return { project, terminal };
}

describe.runIf(process.platform === 'linux')('the picker', () => {
  test('finds skills by id or description, and adds only those picked', async () => {
    const { project, terminal } = await openPicker();
    terminal.type(KEYS.enter);
    await terminal.shows('Type to search');
    terminal.type(`zebra${KEYS.tab}`);
    await terminal.shows('◼ zebra');
    terminal.type(`${KEYS.backspace.repeat(5)}shaving${KEYS.tab}`);
    await terminal.shows('◼ yak');
    terminal.type(KEYS.enter);
    await terminal.shows('Added 2 skills');
    expect(await terminal.exitCode).toBe(0);
    expect([project.ids(), project.config().sources.up.skills]).toEqual([
      ['yak', 'zebra'],
      ['zebra', 'yak'],
    ]);
  });

  test('adds all with no list of skills, so that updates bring new ones', async () => {
    const { project, terminal } = await openPicker();
    terminal.type(KEYS.down);
    await terminal.shows('● Add all');
    terminal.type(KEYS.enter);
    await terminal.shows('Added 21 skills');
    expect([await terminal.exitCode, project.config().sources]).toEqual([0, { up: { git: '../up' } }]);
  });

  test('writes nothing when it is cancelled, even after a pick', async () => {
    const { project, terminal } = await openPicker();
    terminal.type(KEYS.enter);
    await terminal.shows('Type to search');
    terminal.type(`zebra${KEYS.tab}`);
    await terminal.shows('◼ zebra');
    terminal.type(KEYS.ctrlC);
    await terminal.shows('nothing was added');
    expect([await terminal.exitCode, project.snapshot()]).toEqual([130, {}]);
  });
});
