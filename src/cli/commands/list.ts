import { Command, Option } from 'clipanion';
import { listSkills } from '../../catalog/listing.ts';
import { openCatalog } from '../../operations/open-catalog.ts';
import { commaList } from '../../skill/skill.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { printSkills } from '../output/print-skills.ts';

export default class ListCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.browse,
    description: 'List the skills that an agent gets',
    examples: [
      ['All of them', '$0 list'],
      ['With a tag, for a script', '$0 list --tag docker --json'],
    ],
  });

  layer = Option.String('--layer', { description: 'Only this layer' });
  tags = Option.Array('--tag', { description: 'Only skills with one of these tags' });

  async execute(): Promise<void> {
    const catalog = await openCatalog(this.project(), { marksEdits: true });
    const skills = listSkills(catalog, { tags: commaList(this.tags), layer: this.layer });
    await this.report({ skills }, () => printSkills(this.terminal, skills));
    if (catalog.skills.length === 0 && catalog.notInstalled.length + catalog.untrusted.length === 0 && !this.json) {
      this.context.reporter.note('No skills yet. Try `skill-central init`, or `skill-central add <owner/repo>`.');
    }
  }
}
