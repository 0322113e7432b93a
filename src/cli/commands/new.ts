import { Command, Option } from 'clipanion';
import { newSkill } from '../../operations/author/new-skill.ts';
import { SKILL_KINDS } from '../../operations/author/skill-templates.ts';
import { shown } from '../../project/project.ts';
import { commaList } from '../../skill/skill.ts';
import { SkillCentralError } from '../../support/error.ts';
import { BaseCommand, CATEGORY, oneOf } from '../base-command.ts';
import { bold } from '../output/terminal.ts';
import { forceOption } from '../shared-options.ts';

export default class NewCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.author,
    description: 'Start a skill, or copy one to override it',
    examples: [
      ['A SKILL.md folder, in the layer for its tag', '$0 new deploy-checklist --tag devops'],
      ['A tool with checked arguments', '$0 new release-notes --type tool'],
      ['Your own version of an installed skill', '$0 new --from brainstorming'],
    ],
  });

  id = Option.String({ name: 'id', required: false });
  kind = Option.String('--type', 'skill', { description: 'skill (a SKILL.md folder, the default), prompt or tool' });
  description = Option.String('--description', { description: 'What it does, and when to use it' });
  tags = Option.Array('--tag', { description: 'A tag; tags choose the layer' });
  layer = Option.String('--layer', { description: 'Use this layer' });
  from = Option.String('--from', { description: 'Copy this skill' });
  force = forceOption('Replace what is there');

  async execute(): Promise<void> {
    const { description, layer, from, force } = this;
    const id = this.id ?? from;
    if (id === undefined)
      throw new SkillCentralError('USAGE', '`new` needs an id', 'give one in kebab-case, or `--from <id>`');
    const project = this.projectToChange();
    const kind = oneOf('`--type`', this.kind, SKILL_KINDS);
    const created = await newSkill(project, id, { kind, tags: commaList(this.tags), description, layer, from, force });
    await this.report(created, () =>
      this.terminal.print('Created ', bold(id), ` in ${created.layer}: ${shown(project, created.file)}`),
    );
  }
}
