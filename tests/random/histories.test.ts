import { afterAll, test } from 'vitest';
import { add } from '../../src/operations/add/add.ts';
import { install } from '../../src/operations/install.ts';
import { patch } from '../../src/operations/patch.ts';
import { update } from '../../src/operations/update/update.ts';
import { locateProject } from '../../src/project/project.ts';
import { silentReporter } from '../../src/support/context.ts';
import { sandbox } from '../support/sandbox.ts';
import { Team } from '../support/team.ts';

/** `npm run soak` raises this. A failure names its seed, which FIRST_SEED plays again. */
const HISTORIES = Number(process.env.HISTORIES ?? 8);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const STEPS = 16;
/** Starting the binary is most of a step's time, so only one history in this many does. */
const THROUGH_THE_BINARY = 100;

const throughBinary = (clone, ...words) => clone.json(...words).error;

function inThisProcess({ dir, env }, command, ...words) {
  const project = locateProject({ cwd: dir, home: env.HOME, env, reporter: silentReporter, interactive: false });
  const names = words.filter((word) => !word.startsWith('--'));
  const options = Object.fromEntries(
    words.filter((word) => word.startsWith('--')).map((word) => [word.slice(2), true]),
  );
  const done =
    command === 'install' ? install(project, options) : { add, patch, update }[command](project, names, options);
  return done.then(
    () => undefined,
    (error) => error,
  );
}

const tally = {};
if (process.env.HISTORIES) afterAll(() => console.table(tally));

test.each(Array.from({ length: HISTORIES }, (_, n) => FIRST_SEED + n))(
  "in history %i, a team's patch has the text or the conflicts that git gives the plain files",
  async (seed) => {
    const team = new Team(sandbox(), seed, seed % THROUGH_THE_BINARY === 1 ? throughBinary : inThisProcess, tally);
    try {
      await team.setUp();
      for (let step = 0; step < STEPS; step++) await team.step();
      await team.expectRestorable();
    } catch (error) {
      error.message += `\n${team.log.join('\n')}`;
      throw error;
    }
  },
);
