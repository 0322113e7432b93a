import path from 'node:path';

/** The build sets both. `BUNDLE_FOLDER` is the folder that holds the running bundle, directly below `dist`. */
declare const BUILD: { version: string; id: string };
declare const BUNDLE_FOLDER: string;

export const VERSION = BUILD.version;

/** Differs between any two builds, so that no build reads the indexes or the code cache of another. */
export const BUILD_ID = BUILD.id;

export function packageFile(...parts: string[]): string {
  return path.join(BUNDLE_FOLDER, '..', '..', ...parts);
}

/** The script that `skill-central` runs. */
export function binaryFile(): string {
  return packageFile('dist', 'bin.cjs');
}
