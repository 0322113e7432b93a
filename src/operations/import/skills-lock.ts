import { isRecord } from '../../support/collections.ts';
import { parseYaml } from '../../support/text/yaml.ts';
import { badImport, type ForeignProject, textField } from './foreign-skill.ts';

/** 1 and 2 are a project's `skills-lock.json`; 3 is the user's `.skill-lock.json`, which `gh skill` writes too. */
const VERSIONS: unknown[] = [1, 2, 3];

/** A lock of the `skills` tool. It records a hash of each folder, but no commit. */
export function readSkillsLock(text: string, file: string): ForeignProject {
  const lock = parseYaml({ text, file, code: 'BAD_IMPORT' });
  if (!isRecord(lock) || !isRecord(lock.skills) || !VERSIONS.includes(lock.version))
    throw badImport('is not a lock of the `skills` tool, of version 1, 2 or 3', { file });
  const project: ForeignProject = { skills: [], local: [], notGit: [], notSkills: [] };
  for (const [name, entry] of Object.entries(lock.skills)) {
    const [type, short] = [textField(entry, 'sourceType'), textField(entry, 'source')];
    const source =
      textField(entry, 'sourceUrl') ?? (type === 'gitlab' && short && !short.includes(':') ? `gitlab:${short}` : short);
    if (!type || !source) throw badImport(`\`${name}\` has no \`source\` or no \`sourceType\``, { file });
    if (['github', 'gitlab', 'git'].includes(type)) {
      project.skills.push({
        name,
        source,
        ref: textField(entry, 'pinnedRef') ?? textField(entry, 'ref'),
        path: textField(entry, 'skillPath'),
        hash: textField(entry, 'computedHash') ?? textField(entry, 'skillFolderHash'),
      });
    } else if (type === 'local') project.local.push({ name, folder: source });
    else project.notGit.push({ name, reason: `its source is \`${type}\`, not git` });
  }
  return project;
}
