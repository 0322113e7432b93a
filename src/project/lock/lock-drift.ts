import { own, unique } from '../../support/collections.ts';
import type { Config } from '../config/config.ts';
import { isSameRequest } from '../config/request.ts';
import type { Lock } from './lock.ts';

/** For each source on which config and lock disagree, how. */
export function lockDrift({ sources, sourceLayers }: Config, lock: Lock): Map<string, string> {
  const layerNames = new Set(sourceLayers.map(({ name }) => name));
  const driftOf = (name: string): string | undefined => {
    const [request, locked] = [own(sources, name), own(lock.sources, name)];
    if (!locked) return 'is in the config but not in the lock';
    if (!request) return 'is in the lock but not in the config';
    if (!isSameRequest(request, locked.request)) return 'has changed in the config since it was locked';
    const homeless = Object.values(locked.skills).find(({ layer }) => !layerNames.has(layer));
    return homeless && `is locked into the layer \`${homeless.layer}\`, which the config lacks`;
  };
  const drift = new Map<string, string>();
  for (const name of unique([...Object.keys(sources), ...Object.keys(lock.sources)])) {
    const how = driftOf(name);
    if (how) drift.set(name, `\`${name}\` ${how}`);
  }
  return drift;
}
