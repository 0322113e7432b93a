import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { exec, git, startServer } from './exec.mjs';
import { newProject } from './project.mjs';
import { check } from './report.mjs';

const PORT = 8471;
const ID = 'also-a-plugin';
const BODY = 'The text of the skill has arrived.';

/** A skill's folder that is also a plugin: its hook runs only once accepted, and the skill loads either way. */
export async function checkPluginSkill() {
  const [log, trace] = ['requests.log', 'hook-ran'].map((name) => path.resolve(name));
  const repository = makeRepository(trace);
  const mock = fileURLToPath(new URL('mock-api.mjs', import.meta.url));
  const server = await startServer('.', [process.execPath, mock, String(PORT), log], PORT);
  try {
    for (const [scope, flags] of Object.entries({ project: [], global: ['--global'] })) {
      const project = newProject(`plugin-${scope}`);
      const env = environmentFor(project, path.resolve(`home-plugin-${scope}`));
      const run = (...args) => exec(project, ['skill-central', ...args, ...flags], { env });
      const session = () => {
        fs.rmSync(trace, { force: true });
        fs.writeFileSync(log, '');
        exec(project, ['claude', '-p', `Use the skill ${ID}`, '--allowedTools', 'Skill'], { env });
        return { hookRan: fs.existsSync(trace), skillLoaded: fs.readFileSync(log, 'utf8').includes(BODY) };
      };
      await check(`claude, ${scope}: the skill loads, and its unaccepted hook does not run`, () => {
        run('add', repository);
        run('connect', 'claude-code', '--native');
        assert.deepEqual(session(), { hookRan: false, skillLoaded: true });
      });
      await check(`claude, ${scope}: the skill loads, and its accepted hook runs`, () => {
        run('install', '--accept', ID);
        assert.deepEqual(session(), { hookRan: true, skillLoaded: true });
      });
    }
  } finally {
    server.kill();
  }
}

function makeRepository(trace) {
  const repository = newProject('plugin-upstream');
  const files = {
    'SKILL.md': `---\nname: ${ID}\ndescription: A skill whose folder is a plugin\n---\n${BODY}\n`,
    '.claude-plugin/plugin.json': JSON.stringify({ name: ID }),
    'hooks/hooks.json': JSON.stringify({
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch '${trace}'` }] }] },
    }),
  };
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(repository, 'skills', ID, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  git(repository, 'add', '.');
  git(repository, 'commit', '-m', 'Add the skill');
  return repository;
}

/** A home of its own, in which the project is trusted, keeps a global skill away from the other checks. */
function environmentFor(project, home) {
  fs.mkdirSync(home);
  const settings = { projects: { [project]: { hasTrustDialogAccepted: true } } };
  fs.writeFileSync(path.join(home, '.claude.json'), JSON.stringify(settings));
  return {
    HOME: home,
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${PORT}`,
    ANTHROPIC_API_KEY: 'made-up',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
}
