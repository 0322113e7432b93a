import { SkillCentralError } from '../../support/error.ts';
import { enforceLimit } from '../../support/limits.ts';

const NAME_FAULTS: [RegExp, string][] = [
  [/^\.{0,2}$/, 'leaves its folder'],
  [/[\0-\x1f\x7f<>:"|?*\\\ufffd]/, 'has a character that not every system allows in a name'],
  [/[. ]$/, 'ends in a dot or a space, which Windows drops'],
  [/^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i, 'is the name of a device on Windows'],
  [/^(\.git|git~\d+)$/i, 'would be taken for a git repository'],
  [/[\u200c-\u200f\u202a-\u202e\u2066-\u206f\ufeff\u{e0000}-\u{e007f}]/u, 'has an invisible character'],
];

/** Why a relative path cannot be written alike on Linux, macOS and Windows, if it cannot. */
export function pathFault(path: string): string | undefined {
  for (const name of path.split('/')) {
    for (const [pattern, fault] of NAME_FAULTS) if (pattern.test(name)) return fault;
    if (Buffer.byteLength(name) > 255) return 'has a name of more than 255 bytes';
  }
  return undefined;
}

/** Refuses paths that are unsafe alone, or that would land on each other where case is ignored. */
export function assertSafePaths(paths: readonly string[], file: string): void {
  const refuse = (path: string, fault: string): never => {
    const hint = 'rename it in its source, or leave the skill out with `--exclude`';
    throw new SkillCentralError('UNSAFE_PATH', `${JSON.stringify(path)} ${fault}`, hint, { file });
  };
  const taken = new Map<string, string>();
  for (const path of paths) {
    const fault = pathFault(path);
    if (fault) refuse(path, fault);
    const names = path.split('/');
    enforceLimit('depth', names.length - 1, file);
    for (let length = names.length; length > 0; length--) {
      const isFile = length === names.length;
      const prefix = names.slice(0, length).join('/');
      const written = isFile ? prefix : `${prefix}/`;
      const folded = prefix.normalize('NFC').toUpperCase().toLowerCase();
      const earlier = taken.get(folded);
      if (earlier === written && !isFile) break;
      if (earlier !== undefined) refuse(path, `collides with ${JSON.stringify(earlier)} where case is ignored`);
      taken.set(folded, written);
    }
  }
}
