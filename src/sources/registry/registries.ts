import fs from 'node:fs';
import validateRegistry from '../../../schemas/registry.schema.json?validator';
import { parseRemote, remoteIdentity } from '../../project/remote-url.ts';
import { toTreePath } from '../../skill/trees/file-tree.ts';
import { readTextIfThere } from '../../skill/trees/read-text.ts';
import { mapSideBySide } from '../../support/collections.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { packageFile } from '../../support/package-info.ts';
import { conform } from '../../support/text/schema.ts';
import { didYouMean } from '../../support/text/wording.ts';
import { parseYaml, type YamlFile } from '../../support/text/yaml.ts';
import { withCommit } from '../git/commit-tree.ts';
import type { OpenRemote } from '../remote.ts';
import { resolvePin } from '../resolve-pin.ts';
import { MARKETPLACE_FILE, type Plugin, parseMarketplace } from './marketplace.ts';

/** A name for a source. */
export interface RegistryEntry extends Plugin {
  git: string;
  registry: string;
}

interface RegistryIndex {
  sources: Record<string, { git: string; path?: string; description?: string; tags?: string[] }>;
}

/** The entries of the package's own registry and of the given ones, at their default branches. */
export async function readRegistries(registries: readonly string[], open: OpenRemote): Promise<RegistryEntry[]> {
  const builtIn = parseRegistryIndex(fs.readFileSync(packageFile('registry', 'index.yaml'), 'utf8'), 'built-in');
  return [...(await mapSideBySide(registries, 8, (git) => readRegistry(git, open))).flat(), ...builtIn];
}

export function entryNamed(entries: readonly RegistryEntry[], name: string, base: string): RegistryEntry {
  const named = entries.filter((entry) => entry.name === name);
  const [entry] = named;
  if (!entry) {
    const names = entries.map((other) => other.name);
    const hint = didYouMean(
      name,
      names,
      'try `skill-central search --registry <words>`, or give `owner/repo`, a URL or a path',
    );
    throw new SkillCentralError('NOT_FOUND', `no registry has a source named \`${name}\``, hint);
  }
  const meaning = ({ git, path, skills, ref }: RegistryEntry): string =>
    [remoteIdentity(git, base), path, ref, ...skills].filter(Boolean).join(' ');
  if (named.some((other) => meaning(other) !== meaning(entry))) {
    const details = named.map((other) => `${other.registry}: ${meaning(other)}`);
    throw new SkillCentralError(
      'AMBIGUOUS',
      withDetails(`registries disagree on \`${name}\``, details),
      'add it by its URL',
    );
  }
  if (entry.unsupported !== undefined) {
    const message = `\`${name}\` comes from a \`${entry.unsupported}\` source in ${entry.registry}`;
    throw new SkillCentralError('BAD_SOURCE', message, 'only plugins that live in git can be added');
  }
  return entry;
}

export function parseRegistryIndex(text: string, registry: string, file = `${registry}/index.yaml`): RegistryEntry[] {
  const origin: YamlFile = { text, file, code: 'BAD_REGISTRY' };
  const { sources } = conform<RegistryIndex>(validateRegistry, parseYaml(origin), origin);
  return Object.entries(sources).map(([name, { git, path = '', description = '', tags = [] }]) => {
    parseRemote(git);
    return { name, registry, git: git === '.' ? registry : git, path: toTreePath(path), description, tags, skills: [] };
  });
}

async function readRegistry(git: string, open: OpenRemote): Promise<RegistryEntry[]> {
  const remote = open(git);
  const [index, marketplace] = await withCommit(remote, await resolvePin(remote, { git }), git, (tree) =>
    Promise.all([readTextIfThere(tree, 'index.yaml'), readTextIfThere(tree, MARKETPLACE_FILE)]),
  );
  const entries = index === undefined ? marketplaceEntries(marketplace, git) : parseRegistryIndex(index, git);
  // A registry on a server has no business naming repositories on this machine.
  const isLocal = (address: string): boolean => /^(file:|[./\\~]|[a-z]:)|^[^:]*$/i.test(address);
  return entries.map((entry) => (isLocal(entry.git) && !isLocal(git) ? { ...entry, unsupported: 'local' } : entry));
}

function marketplaceEntries(text: string | undefined, registry: string): RegistryEntry[] {
  const hint = 'fix it there, or take it out of `registries`';
  if (text === undefined)
    throw new SkillCentralError('BAD_REGISTRY', `${registry} has neither index.yaml nor ${MARKETPLACE_FILE}`, hint);
  try {
    return parseMarketplace(text).map((plugin) => ({ ...plugin, registry, git: plugin.git ?? registry }));
  } catch (error) {
    throw new SkillCentralError('BAD_REGISTRY', (error as Error).message, hint, {
      file: `${registry}/${MARKETPLACE_FILE}`,
    });
  }
}
