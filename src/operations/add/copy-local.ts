import fs from 'node:fs';
import path from 'node:path';
import { type Catalog, isAuthoredBy } from '../../catalog/catalog.ts';
import { readEntryFiles } from '../../catalog/deliver/content.ts';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import { judgeFindings } from '../../install/judge-findings.ts';
import type { Config } from '../../project/config/config.ts';
import { normalizeRequest } from '../../project/config/request.ts';
import { type Project, shown } from '../../project/project.ts';
import { hasOtherScript } from '../../skill/discovery/derive-id.ts';
import { formatOf } from '../../skill/formats/format.ts';
import { integrityOf, manifestOf } from '../../skill/integrity.ts';
import { folderNameOf } from '../../skill/names.ts';
import { pluginIn, withoutPlugin } from '../../skill/scan/plugin-files.ts';
import { scanFiles } from '../../skill/scan/scan.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { groupBy } from '../../support/collections.ts';
import { SkillCentralError, withDetails } from '../../support/error.ts';
import { warning } from '../../support/finding.ts';
import { type Authored, assertVacant, folderOf } from '../author/authoring.ts';
import type { AddOptions } from './add-options.ts';
import { type LocalSkill, readLocalSkills } from './read-local.ts';

interface Copy extends Authored {
  id: string;
  layer: string;
}

/** Decides where local files, archives and plain folders go. They become authored skills, and are not locked. */
export async function planCopies(
  project: Project,
  { file: { layers } }: Config,
  locals: readonly string[],
  options: AddOptions,
): Promise<Copy[]> {
  const { skills = [], exclude = [], tags = [], rename = {}, accept = [] } = options;
  if (Object.keys(rename).length > 0)
    throw new SkillCentralError('USAGE', '`--rename` is for git sources', 'a copied skill is yours: edit its id');
  const { reporter } = project.context;
  const read: LocalSkill[] = [];
  for (const local of locals) {
    const request = normalizeRequest({
      git: local,
      layer: options.layer,
      skills: [...skills],
      exclude: [...exclude],
      tags: [...tags],
    });
    read.push(...(await readLocalSkills(request, layers, reporter)));
  }
  refuseNamesakes(read);

  const scanned = read.map(({ id, files }) => ({ id, servedId: id, findings: scanFiles(files, id) }));
  const { error, warnings } = judgeFindings(
    scanned,
    accept.filter((name) => scanned.some(({ id }) => id === name)),
  );
  if (error) throw error;
  for (const finding of warnings) reporter.warn(finding);
  if (tags.length > 0)
    reporter.note('`--tag` is not written into a copied skill, which is yours: put its tags in its file');

  const catalog = await loadCatalog(project, { authoredOnly: true });
  const copies: Copy[] = [];
  for (const skill of read) copies.push(...(await planCopy(catalog, skill, options)));
  return copies;
}

/** A copy keeps its bytes, so two that declare one id cannot be told apart. */
function refuseNamesakes(skills: readonly LocalSkill[]): void {
  for (const [id, namesakes] of groupBy(skills, ({ skill }) => skill.id)) {
    if (namesakes.length === 1) continue;
    const message = withDetails(
      `${namesakes.length} of these skills are called \`${id}\``,
      namesakes.map(({ origin }) => origin),
    );
    throw new SkillCentralError('ID_CLASH', message, 'add just one of them, or give the others another `name` first');
  }
}

/** Where a skill goes and with which files; nothing, if the project has it already. */
async function planCopy(catalog: Catalog, local: LocalSkill, options: AddOptions): Promise<Copy[]> {
  const { project } = catalog;
  const { skill, origin, layer, packaging } = local;
  const files = filesToCopy(project, local, options);
  const { id } = skill;
  const namesakes = catalog.copies.get(id)?.filter((entry) => isAuthoredBy(project, entry)) ?? [];
  const existing = namesakes.find((entry) => !options.layer || entry.layer.name === layer.name);
  if (existing && (options.skipExisting || isSameContent(await readEntryFiles(catalog, existing), files))) return [];

  const isFolder = packaging === 'folder';
  // An id holds only Latin letters, so a name in another script is kept as the folder's, by which the skill can be called.
  const stem = hasOtherScript(folderNameOf(origin)) && formatOf(skill).isFolder ? folderNameOf(origin) : id;
  const extension = isFolder ? '' : path.extname(origin);
  const isReplaceable = existing && path.basename(existing.location) === id + extension;
  const location = isReplaceable
    ? existing.location
    : path.join(existing ? path.dirname(existing.location) : folderOf(project, layer), stem + extension);
  if (existing && (existing.location !== location || !options.force)) {
    const hint = 'keep it with `--skip-existing`, override it with `--layer`, or replace it with `--force`';
    throw new SkillCentralError('EXISTS', `has the id \`${id}\` already`, hint, {
      file: shown(project, existing.location),
    });
  }
  assertVacant(project, location, options.force);
  if (!existing && namesakes[0]) {
    project.context.reporter.warn(
      warning(
        'OVERRIDE',
        `\`${id}\` is in \`${namesakes[0].layer.name}\` too, and the higher layer wins`,
        `see \`skill-central why ${id}\``,
      ),
    );
  }
  return [
    { id, layer: existing?.layer.name ?? layer.name, location, content: isFolder ? files : fs.readFileSync(origin) },
  ];
}

/** Native folders link an authored skill with all its files, so a plugin's files are copied only if they are accepted. */
function filesToCopy(
  { context }: Project,
  { id, packaging, files }: LocalSkill,
  { accept = [] }: AddOptions,
): SkillFile[] {
  if (packaging !== 'folder' || accept.includes(id) || !pluginIn(files)) return files;
  context.reporter.note(`\`${id}\` is copied without its plugin; for that, give \`--force --accept ${id}\``);
  return withoutPlugin(files);
}

/** A skill in one file may have been copied under another name. */
function isSameContent(a: readonly SkillFile[], b: readonly SkillFile[]): boolean {
  const integrity = (files: readonly SkillFile[]): string =>
    integrityOf(
      manifestOf(files.map((file) => (files.length === 1 ? { ...file, path: '', executable: false } : file))),
    );
  return integrity(a) === integrity(b);
}
