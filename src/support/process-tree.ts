import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { groupBy } from './collections.ts';
import { unlessFails } from './error.ts';

/**
 * Ends a process and all that it started. A process group would be simpler, but a child in a group of its own
 * cannot ask a question at our terminal, and misses a signal that is sent to ours.
 */
export function endProcessTree(root: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true });
    return;
  }
  const childrenOf = groupBy(runningProcesses(), ({ parent }) => parent);
  const tree = new Set([root]);
  for (const pid of tree) for (const child of childrenOf.get(pid) ?? []) tree.add(child.pid);
  // A process can end at any moment, or be another user's.
  for (const pid of tree) unlessFails(() => process.kill(pid));
}

function runningProcesses(): { pid: number; parent: number }[] {
  // Small Linux images have no `ps`.
  const rows =
    process.platform === 'linux'
      ? fs
          .readdirSync('/proc')
          .filter((name) => /^\d+$/.test(name))
          .map((pid) => unlessFails(() => fs.readFileSync(`/proc/${pid}/stat`, 'latin1').replace(/\(.*\) \w/s, '')))
      : spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'latin1' }).stdout?.split('\n');
  return (rows ?? []).flatMap((row) => {
    const [, pid, parent] = /^\s*(\d+)\s+(\d+)/.exec(row ?? '') ?? [];
    return pid ? { pid: Number(pid), parent: Number(parent) } : [];
  });
}
