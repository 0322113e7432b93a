import { Command, Option } from 'clipanion';
import { searchSkills } from '../../catalog/search/search.ts';
import { openCatalog } from '../../operations/open-catalog.ts';
import { commaList } from '../../skill/skill.ts';
import { BaseCommand, CATEGORY, wholeNumber } from '../base-command.ts';
import { printSkills } from '../output/print-skills.ts';
import { printTable } from '../output/table.ts';
import { bold } from '../output/terminal.ts';

export default class SearchCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.browse,
    description: 'Find skills by a word, a sentence or a pasted task',
    examples: [
      ['Among your skills', '$0 search "a test fails only in CI"'],
      ['Among collections that you can add', '$0 search --registry security'],
    ],
  });

  words = Option.Rest({ name: 'words' });
  limit = Option.String('--limit', { description: 'How many results at most; by default 10' });
  tags = Option.Array('--tag', { description: 'Only skills with one of these tags' });
  registry = Option.Boolean('--registry', false, { description: 'Search the registries for sources to add' });

  async execute(): Promise<void> {
    const query = this.words.join(' ');
    const limit = this.limit === undefined ? undefined : wholeNumber('--limit', this.limit, 1);
    const found = await (this.registry ? this.searchRegistries(query, limit) : this.searchHere(query, limit));
    const advice = this.registry ? '' : ' `--registry` searches what you could add.';
    if (found === 0 && !this.json) this.context.reporter.note(`Nothing matches.${advice}`);
  }

  private async searchHere(query: string, limit: number | undefined): Promise<number> {
    const catalog = await openCatalog(this.project());
    const results = await searchSkills(catalog, query, { limit, tags: commaList(this.tags) });
    await this.report({ results }, () => printSkills(this.terminal, results));
    return results.length;
  }

  private async searchRegistries(query: string, limit: number | undefined): Promise<number> {
    const { searchRegistries } = await import('../../operations/search-registries.ts');
    const results = await searchRegistries(this.projectToChange(), query, { limit });
    const rows = results.map(({ id, description }) => [bold(id), description]);
    await this.report({ results }, () => printTable(this.terminal, rows));
    return results.length;
  }
}
