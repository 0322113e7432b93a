import { isWithin } from '../../support/disk/files.ts';
import { SkillCentralError } from '../../support/error.ts';
import { didYouMean, listOf } from '../../support/text/wording.ts';
import { type Project, resolvePath } from '../project.ts';

export interface LayerConfig {
  name: string;
  path: string;
  priority: number;
  /** These replace the built-in tags of a layer of this name. */
  tags?: string[] | undefined;
}

export interface Layer extends LayerConfig {
  /** Absolute. */
  path: string;
  /** Whose config placed it. */
  scope: 'user' | 'project';
  /** The project decides where it leads, so it must stay within the project's `Reach`. */
  isConfined?: boolean;
}

export const STANDARD_LAYERS: LayerConfig[] = ['01-global', '02-workflows', '03-domains', '04-tech-stack'].map(
  (name, index) => ({ name, path: `.skills/${name}`, priority: 10 * (index + 1) }),
);
export const FALLBACK_LAYER: LayerConfig = { name: 'project', path: '.skills', priority: 100 };
export const PERSONAL_LAYER: LayerConfig = { name: 'personal', path: '~/.skill-central/skills', priority: 50 };

/** The layers that a scope's own sources can be installed in. */
export function sourceLayersOf(project: Project, configured: readonly LayerConfig[]): LayerConfig[] {
  if (!project.global) return configured.length > 0 ? [...configured] : [FALLBACK_LAYER];
  // The user's config need not list these: they would then show up in every project.
  return [...STANDARD_LAYERS.filter(({ name }) => !configured.some((layer) => layer.name === name)), ...configured];
}

/** The layers of each scope in turn. A later layer of one name takes the earlier one's place. */
export function stackLayers(
  project: Project,
  scopes: readonly { owner: Project; layers: readonly LayerConfig[] }[],
): Layer[] {
  const stack = new Map<string, Layer>();
  for (const { owner, layers } of scopes) {
    const scope = owner.global ? 'user' : 'project';
    for (const layer of owner.global ? layers : sourceLayersOf(owner, layers)) {
      const tags = layer.tags ?? stack.get(layer.name)?.tags;
      stack.delete(layer.name);
      const path = resolvePath(project.root, layer.path, project.context.home);
      // A relative path in the user's config names a folder of whichever project is open.
      const isConfined = scope === 'project' || (!/^([~/\\]|\w:)/.test(layer.path) && isWithin(project.root, path));
      stack.set(layer.name, { ...layer, tags, scope, path, isConfined });
    }
  }
  return [...stack.values()];
}

/** On equal priority, the later one in the list comes first. */
export function highestFirst<T extends { priority: number }>(layers: readonly T[]): T[] {
  return layers.toReversed().sort((a, b) => b.priority - a.priority);
}

export function layerNamed<T extends LayerConfig>(layers: readonly T[], name: string): T {
  const layer = layers.find((candidate) => candidate.name === name);
  if (layer) return layer;
  const names = layers.map((candidate) => candidate.name);
  const hint = didYouMean(name, names, `use one of ${listOf(names)}, or add it under \`layers\` in the config`);
  throw new SkillCentralError('UNKNOWN_LAYER', `there is no layer \`${name}\``, hint);
}
