import { tagList } from '../../skill/skill.ts';
import { isRecord } from '../../support/collections.ts';
import { parseToml } from '../../support/text/toml.ts';
import { badImport, type ForeignProject, textField } from './foreign-skill.ts';

const NOT_SKILLS = ['mcp', 'hooks', 'subagents', 'plugins', 'trust'];

/** The `agents.toml` of dotagents, with its `agents.lock` if there is one. */
export function readAgentsToml(text: string, lockText: string, file: string): ForeignProject {
  const manifest = parseToml(text, file, 'BAD_IMPORT');
  const locked = parseToml(lockText, file.replace(/toml$/, 'lock'), 'BAD_IMPORT').skills;
  const lockEntries = Object.entries(isRecord(locked) ? locked : {});
  const project: ForeignProject = {
    skills: [],
    local: [],
    notGit: [],
    notSkills: NOT_SKILLS.filter((key) => manifest[key] !== undefined).map((name) => ({
      name,
      reason: `\`${name}\` entries are not skills`,
    })),
  };
  const entries = entriesOf(manifest, file);
  // An entry with a name beats `*`.
  const named = entries.flatMap((entry) => textField(entry, 'name') ?? []).filter((name) => name !== '*');
  for (const entry of entries) {
    const [name, written] = [textField(entry, 'name'), textField(entry, 'source')];
    if (!name || !written) throw badImport('has a skill without `name` or `source`', { file });
    if (written.startsWith('path:')) {
      project.local.push({ name, folder: written.slice('path:'.length) });
      continue;
    }
    const recorded = lockEntries.filter(([id, one]) =>
      name === '*' ? textField(one, 'source') === written && !named.includes(id) : id === name,
    );
    const lockEntry = recorded[0]?.[1];
    const [, address = written, inlineRef] = /^(.*\/[^/@]+)@([^:]+)$/.exec(written) ?? [];
    const shorthand =
      manifest.defaultRepositorySource === 'gitlab' && !address.includes(':')
        ? `gitlab:${address}`
        : address.replace(/^git:(?!\/\/)/, '');
    project.skills.push({
      name,
      source: textField(lockEntry, 'resolved_url') ?? shorthand,
      ref: textField(entry, 'ref') ?? inlineRef,
      path: textField(entry, 'path') ?? (name === '*' ? undefined : textField(lockEntry, 'resolved_path')),
      exclude: name === '*' ? [...tagList((entry as Record<string, unknown>).exclude), ...named] : [],
      recorded:
        name === '*' && lockEntry
          ? recorded.map(([id, one]) => ({ name: id, path: textField(one, 'resolved_path') ?? id }))
          : undefined,
      commit: textField(lockEntry, 'resolved_commit') ?? textField(lockEntry, 'commit'),
    });
  }
  return project;
}

/** Written as `[[skills]]`, or by early releases as `[skills.<name>]`. */
function entriesOf({ version, skills }: Record<string, unknown>, file: string): unknown[] {
  if (Array.isArray(skills)) return skills;
  if (isRecord(skills)) return Object.entries(skills).map(([name, entry]) => ({ name, ...(entry as object) }));
  if (skills === undefined && version === 1) return [];
  throw badImport('is not an `agents.toml` of dotagents: it has no `[[skills]]`', { file });
}
