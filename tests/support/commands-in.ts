import { execFileSync } from 'node:child_process';

/** The arguments of each `skill-central add` command in some output, split as a shell would. */
export function commandsIn(output) {
  return Array.from(output.matchAll(/skill-central (add [^`\n]+)/g), ([, command]) =>
    execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' })
      .trimEnd()
      .split('\n'),
  );
}
