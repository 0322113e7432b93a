import { PLUGIN } from '../../skill/scan/plugin-files.ts';
import type { LockEntry } from './lock.ts';

/** A patch may have taken a hook out of the plugin that a person read. So the acceptance lapses when that patch goes. */
export function acceptedCodes({ accepted = [], acceptedWith, patch }: LockEntry): string[] {
  return accepted.filter((code) => code !== PLUGIN || acceptedWith === undefined || acceptedWith === patch);
}
