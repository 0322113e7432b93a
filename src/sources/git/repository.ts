import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** The name that a remote has on git's command line. */
export const REMOTE_NAME = 'source';

/**
 * Makes git work on a repository of ours with the config that `git clone <url>` would have inside `project`: the
 * user's own, with its conditional includes, and nothing from the project's repository. No hook runs.
 */
export function asCloneWould(url: string, project: string, repository: string): string[] {
  const start = nearestRealFolder(project);
  const way = path.relative(start, fs.realpathSync.native(repository));
  // `includeIf "gitdir:…"` also matches the path as it is written, `..` included, so the path starts at the project.
  const gitDir = path.isAbsolute(way) ? way : `${start}/${way}`;
  const config = [
    // `includeIf "hasconfig:remote.*.url:…"` sees this.
    `remote.${REMOTE_NAME}.url=${url}`,
    `core.hooksPath=${os.devNull}`,
    // Newer gits also take hooks from the config.
    'hook.reference-transaction.enabled=false',
  ];
  return ['-C', start, `--git-dir=${gitDir}`, '--bare', ...configOptions(config)];
}

export function configOptions(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}

/** Does what `git init --bare` would, without the cost of a process or the user's templates. */
export function makeRepository(folder: string, hash = 'sha1'): void {
  for (const part of ['objects/pack', 'refs']) fs.mkdirSync(path.join(folder, part), { recursive: true });
  fs.writeFileSync(path.join(folder, 'HEAD'), 'ref: refs/heads/none\n');
  fs.writeFileSync(
    path.join(folder, 'config'),
    `[core]\nrepositoryformatversion = 1\nbare = true\n[extensions]\nobjectformat = ${hash}\n`,
  );
}

/** The user's own scope may not exist yet. */
function nearestRealFolder(folder: string): string {
  return fs.existsSync(folder) ? fs.realpathSync.native(folder) : nearestRealFolder(path.dirname(folder));
}
