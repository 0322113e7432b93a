import { Command, Option } from 'clipanion';
import { type Catalog, requireSkill } from '../../catalog/catalog.ts';
import { compose } from '../../catalog/deliver/compose.ts';
import { loadSkill, presentSkill, toShown } from '../../catalog/deliver/present.ts';
import { toListed } from '../../catalog/listing.ts';
import { loadCatalog } from '../../catalog/load/load-catalog.ts';
import { mayBeMidInstall, tryBriefly } from '../../catalog/try-briefly.ts';
import { argumentsFromText } from '../../skill/formats/render.ts';
import { commaList } from '../../skill/skill.ts';
import { SkillCentralError, toError } from '../../support/error.ts';
import { BaseCommand, CATEGORY, keyValuePairs } from '../base-command.ts';

export default class ShowCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.browse,
    description: 'Print a skill as the agent gets it',
    examples: [
      ['One skill', '$0 show debugging-expert'],
      ['With arguments', '$0 show commit-conventions --arg type=fix --arg summary="close the socket"'],
      ['All that have these tags, composed', '$0 show --tags debug,docker'],
    ],
  });

  id = Option.String({ name: 'id', required: false });
  tags = Option.Array('--tags,--tag', { description: 'Compose the prompts that have one of these tags' });
  values = Option.Array('--arg', { description: 'An argument of the skill: name=value' });

  async execute(): Promise<void> {
    if ((this.id === undefined) === (this.tags === undefined)) {
      throw new SkillCentralError('USAGE', '`show` takes either an id or `--tags`', 'see `skill-central list` for ids');
    }
    const values = keyValuePairs('--arg', this.values);
    let catalog: Catalog | undefined;
    await tryBriefly(
      async () => {
        catalog = await loadCatalog(this.project());
        await this.show(catalog, values);
      },
      (outcome) => mayBeMidInstall(catalog, outcome),
    );
  }

  private async show(catalog: Catalog, values: Record<string, string>): Promise<void> {
    // What is not read may have been meant to override what is shown.
    for (const finding of catalog.untrusted) this.context.reporter.warn(finding);
    if (this.id === undefined) {
      const { skills, text } = await compose(catalog, commaList(this.tags), values);
      return this.report({ skills: skills.map(toListed), text }, () => this.terminal.print(text));
    }
    const entry = requireSkill(catalog, this.id);
    const loaded = await loadSkill(catalog, entry, argumentsFromText(entry.summary, values)).catch(withArgumentHint);
    return this.report(toShown(loaded), () => this.terminal.print(presentSkill(loaded).trimEnd()));
  }
}

function withArgumentHint(thrown: unknown): never {
  const { code, message, hint } = toError(thrown);
  throw code === 'BAD_ARGUMENTS'
    ? new SkillCentralError(code, message, `${hint}; give each as \`--arg name=value\``)
    : thrown;
}
