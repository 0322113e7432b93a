import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { BINARY } from './sandbox.ts';

export const KEYS = { enter: '\r', tab: '\t', down: '\x1b[B', backspace: '\x7f', ctrlC: '\x03' };

/** Starts a command in a pseudo-terminal. It needs the `script` of Linux. */
export function startInTerminal(project, command) {
  const shell = `stty cols 100 rows 40; exec "${process.execPath}" "${BINARY}" ${command}`;
  const child = spawn('script', ['-qec', shell, '/dev/null'], { cwd: project.dir, env: project.env });
  onTestFinished(() => void child.kill('SIGKILL'));
  let printed = '';
  child.stdout.setEncoding('utf8').on('data', (chunk) => (printed += chunk));
  return {
    exitCode: once(child, 'close').then(([code]) => code),

    /** Waits until this has been printed since the last key. */
    shows: (text) => vi.waitFor(() => expect(stripVTControlCharacters(printed)).toContain(text), { timeout: 60_000 }),

    type(keys) {
      printed = '';
      child.stdin.write(keys);
    },
  };
}
