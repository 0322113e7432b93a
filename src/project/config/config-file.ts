import validateConfig from '../../../schemas/config.schema.json?validator';
import { isRecord } from '../../support/collections.ts';
import { SkillCentralError, toError } from '../../support/error.ts';
import { decodeLines } from '../../support/text/decode.ts';
import { conform } from '../../support/text/schema.ts';
import { lineOfPath, parseYaml, type YamlFile } from '../../support/text/yaml.ts';
import { type LayerConfig, layerNamed, STANDARD_LAYERS, sourceLayersOf } from '../layers/layers.ts';
import { firstConflictLine } from '../lock/conflict-markers.ts';
import { type Project, shown } from '../project.ts';
import { readProjectFile } from '../reach.ts';
import { parseRemote } from '../remote-url.ts';
import { type Config, mergeScopes, ownersOf } from './config.ts';
import { normalizeRequest, type SourceRequest } from './request.ts';

/** One `skill-central.yaml`, or the user's `config.yaml`, as it is written. */
export interface ConfigFile {
  layers: LayerConfig[];
  sources: Record<string, SourceRequest>;
  registries: string[];
  targets: string[];
  policy: { allow?: string[] };
}

export function readConfig(project: Project): Config {
  return mergeScopes(ownersOf(project).map((owner) => ({ owner, file: readConfigFile(owner) })));
}

/** A scope with no config file has an empty config. */
export function readConfigFile(project: Project): ConfigFile {
  const bytes = readProjectFile(project, project.configFile);
  if (!bytes) return emptyConfigFile();
  const [text, file] = [decodeLines(bytes), shown(project, project.configFile)];
  const config = parseConfig(text, file);
  // A project with no layers gets the standard ones at its first `add`, which may come later.
  const layers = sourceLayersOf(project, config.layers).concat(config.layers.length > 0 ? [] : STANDARD_LAYERS);
  for (const [name, { layer }] of Object.entries(config.sources)) {
    if (layer !== undefined) locating({ text, file }, ['sources', name, 'layer'], () => layerNamed(layers, layer));
  }
  return config;
}

export function parseConfig(text: string, file: string): ConfigFile {
  const line = firstConflictLine(text);
  if (line !== undefined) {
    const hint = 'resolve it by hand, usually by keeping both sides; `install` then mends the lock';
    throw new SkillCentralError('BAD_CONFIG', 'has a merge conflict', hint, { file, line });
  }
  const origin: YamlFile = { text, file, code: 'BAD_CONFIG' };
  const written = conform<Partial<ConfigFile>>(validateConfig, withoutNulls(parseYaml(origin) ?? {}), origin);
  const { layers, sources, registries, targets, policy } = { ...emptyConfigFile(), ...written };
  refuseTwins(
    layers.map(({ name }, index) => [name, ['layers', String(index)]]),
    origin,
  );
  refuseTwins(
    Object.keys(sources).map((name) => [name, ['sources', name]]),
    origin,
  );
  for (const [name, { git }] of Object.entries(sources))
    locating(origin, ['sources', name, 'git'], () => parseRemote(git.trim()));
  for (const [index, git] of registries.entries())
    locating(origin, ['registries', String(index)], () => parseRemote(git.trim()));
  const requests = Object.entries(sources).map(([name, request]) => [name, normalizeRequest(request)] as const);
  return { layers, sources: Object.fromEntries(requests), registries, targets, policy };
}

function emptyConfigFile(): ConfigFile {
  return { layers: [], sources: {}, registries: [], targets: [], policy: {} };
}

/** Gives a check's error the file and line of the value at `path`. */
function locating({ text, file }: Omit<YamlFile, 'code'>, path: string[], check: () => unknown): void {
  try {
    check();
  } catch (thrown) {
    const { code, message, hint } = toError(thrown);
    throw new SkillCentralError(code, message, hint, { file, line: lineOfPath(text, path) });
  }
}

/** A key with nothing after it is as good as absent. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  const given = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(given.map(([key, field]) => [key, withoutNulls(field)]));
}

/** These names become folders, and not every file system tells `Team` from `team`. */
function refuseTwins(names: [name: string, path: string[]][], { text, file }: YamlFile): void {
  const seen = new Set<string>();
  for (const [name, path] of names) {
    if (seen.has(name.toLowerCase())) {
      const place = { file, line: lineOfPath(text, path) };
      throw new SkillCentralError('BAD_CONFIG', `the name \`${name}\` is used twice`, 'rename one of them', place);
    }
    seen.add(name.toLowerCase());
  }
}
