import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { BINARY, promptYaml, sandbox } from '../support/sandbox.ts';

describe.runIf(process.platform === 'linux')('in a terminal', () => {
  test('bash completes commands, options and skill ids', () => {
    const project = sandbox()
      .project()
      .write({ '.skills/a.yaml': promptYaml('alpha'), '../bin/skill-central': { link: BINARY } });
    const complete = (...words) => {
      const script = `eval "$(skill-central completion bash)"; COMP_WORDS=(skill-central ${words.join(' ')}); COMP_CWORD=${words.length}; _skill_central; echo "\${COMPREPLY[@]}"`;
      return execFileSync('bash', ['-c', script], {
        cwd: project.dir,
        env: { ...project.env, PATH: `${project.path('../bin')}:${process.env.PATH}` },
        encoding: 'utf8',
      }).trim();
    };
    expect([complete('in'), complete('install', '--fr'), complete('show', "''"), complete('add', '--h')]).toEqual([
      'init install',
      '--frozen',
      'alpha',
      '',
    ]);
  });
});
