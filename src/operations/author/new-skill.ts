import fs from 'node:fs';
import path from 'node:path';
import { parseDocument } from 'yaml';
import { type Catalog, type CatalogEntry, requireSkill, winnerOf } from '../../catalog/catalog.ts';
import { readEntry, readEntryFiles } from '../../catalog/deliver/content.ts';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import { acceptances, mayRunPlugin } from '../../install/native/acceptances.ts';
import { saveConfig } from '../../install/save-config.ts';
import { inTransaction } from '../../install/transaction.ts';
import { inferLayer } from '../../project/layers/infer-layer.ts';
import { layerNamed } from '../../project/layers/layers.ts';
import { type Project, shown } from '../../project/project.ts';
import { formatOf } from '../../skill/formats/format.ts';
import { inStandardForm } from '../../skill/formats/standard-form.ts';
import { PLUGIN, pluginIn, withoutPlugin } from '../../skill/scan/plugin-files.ts';
import { isId, SKILL_MD, slug, tagList } from '../../skill/skill.ts';
import { pathFault } from '../../skill/trees/safe-path.ts';
import { SkillCentralError } from '../../support/error.ts';
import { warning } from '../../support/finding.ts';
import { decode } from '../../support/text/decode.ts';
import { listOf } from '../../support/text/wording.ts';
import {
  type Authored,
  assertVacant,
  configWithLayers,
  folderOf,
  makeLayerFolders,
  writeAuthored,
} from './authoring.ts';
import { type SkillKind, skillTemplate } from './skill-templates.ts';

export interface NewOptions {
  kind?: SkillKind | undefined;
  description?: string | undefined;
  tags?: readonly string[] | undefined;
  layer?: string | undefined;
  /** The skill to copy. Under the same id, the copy overrides it. */
  from?: string | undefined;
  force?: boolean | undefined;
}

export interface NewSkill {
  id: string;
  layer: string;
  /** The file to edit. */
  file: string;
}

type NewFiles = { extension: string; content: Authored['content'] };

export async function newSkill(project: Project, id: string, options: NewOptions = {}): Promise<NewSkill> {
  if (!isId(id) || pathFault(id))
    throw new SkillCentralError(
      'USAGE',
      `\`${id}\` cannot be an id`,
      `use kebab-case, such as \`${slug(id) || 'code-review'}\``,
    );
  return inTransaction(project, {}, async (transaction) => {
    const config = configWithLayers(transaction);
    const catalog = await loadCatalog(project);
    const original = options.from === undefined ? undefined : requireSkill(catalog, options.from);
    const tags = tagList((options.tags ?? []).join());
    // Within a layer, authored beats installed, so the original's layer is enough to override it.
    const inherited =
      tags.length === 0 ? config.file.layers.find(({ name }) => name === original?.layer.name)?.name : undefined;
    const evidence = {
      id,
      tags,
      description: options.description ?? original?.summary.description ?? '',
      folders: [],
      listedAs: [],
    };
    const layer = layerNamed(
      config.file.layers,
      options.layer ?? inherited ?? inferLayer([evidence], config.file.layers).layer,
    );

    const { extension, content } = original ? await copyOf(catalog, original, id) : fromTemplate(id, tags, options);
    const location = path.join(folderOf(project, layer), id + extension);
    const existing = catalog.copies
      .get(id)
      ?.find(
        (entry) =>
          !entry.install &&
          entry.location !== location &&
          (entry.layer.name === layer.name || !(options.layer ?? options.from)),
      );
    if (existing)
      throw new SkillCentralError(
        'EXISTS',
        `has the id \`${id}\` already`,
        'choose another id, or override it from a higher `--layer`',
        { file: shown(project, existing.location) },
      );
    assertVacant(project, location, options.force);
    await saveConfig(transaction, config);
    writeAuthored(project, { location, content });
    makeLayerFolders(project, config.file.layers);

    const winner = winnerOf(await loadCatalog(project), id);
    if (winner && winner.location !== location) {
      project.context.reporter.warn(
        warning(
          'SHADOWED',
          `the copy in \`${winner.layer.name}\` still wins \`${id}\``,
          `see \`skill-central why ${id}\``,
        ),
      );
    }
    return {
      id,
      layer: layer.name,
      file: fs.statSync(location).isDirectory() ? path.join(location, SKILL_MD) : location,
    };
  });
}

async function copyOf(catalog: Catalog, original: CatalogEntry, id: string): Promise<NewFiles> {
  const files = await readEntryFiles(catalog, original);
  const [only] = files;
  if (!formatOf(original.summary).isFolder && only) {
    const content = original.summary.id === id ? only.bytes : Buffer.from(withId(decode(only.bytes), id, only.path));
    return { extension: path.extname(only.path), content };
  }
  const whole =
    original.summary.name === id ? files : inStandardForm((await readEntry(catalog, original)).skill, files, id);
  // The copy is authored, and native folders show an authored skill as it is.
  const plugin = mayRunPlugin(original, acceptances()) ? undefined : pluginIn(whole);
  if (!plugin) return { extension: '', content: whole };
  const paths = plugin.files.map((file) => file.path);
  const message = `the copy lacks ${listOf(paths)}, since nobody has accepted the plugin of \`${original.id}\``;
  const hint = `if you have read them and trust them, copy them from ${shown(catalog.project, original.location)}`;
  catalog.project.context.reporter.warn(warning(PLUGIN, message, hint));
  return { extension: '', content: withoutPlugin(whole) };
}

function withId(text: string, id: string, file: string): string {
  const document = parseDocument(text);
  document.set('id', id);
  return /\.json$/i.test(file) ? `${JSON.stringify(document, null, 2)}\n` : document.toString({ lineWidth: 0 });
}

function fromTemplate(id: string, tags: string[], { kind = 'skill', description }: NewOptions): NewFiles {
  const bytes = Buffer.from(skillTemplate(kind, id, tags, description));
  return kind === 'skill'
    ? { extension: '', content: [{ path: SKILL_MD, bytes, executable: false }] }
    : { extension: '.yaml', content: bytes };
}
