import path from 'node:path';

/**
 * Runs a command, and gives its exit code, stdout and stderr as one text for an inline snapshot.
 * What differs from run to run is replaced: the sandbox's path, commits and durations.
 */
export function transcript(project, ...args) {
  const { status, stdout, stderr } = project.run(...args);
  return (
    `exit code: ${status}\n----- stdout -----\n${stdout}----- stderr -----\n${stderr}`
      .replaceAll(path.dirname(project.dir), '[TMP]')
      .replaceAll(path.sep, '/')
      // As wide as a short commit id, so that tables stay aligned.
      .replace(/\b[0-9a-f]{7}\b/g, '[ SHA ]')
      .replace(/\b\d+\.\ds\b/g, '[TIME]')
  );
}
