import { Command, Option } from 'clipanion';
import { add } from '../../operations/add/add.ts';
import type { AddOptions } from '../../operations/add/add-options.ts';
import { listSource } from '../../operations/add/list-source.ts';
import { commaList } from '../../skill/skill.ts';
import { BaseCommand, CATEGORY, keyValuePairs } from '../base-command.ts';
import { elapsed, printAdded } from '../output/print-install.ts';
import { printTable } from '../output/table.ts';
import { bold } from '../output/terminal.ts';
import { acceptOption, dryRunOption, forceOption, offlineOption } from '../shared-options.ts';

export default class AddCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Fetch skills, lock them and install them',
    details: `
      A source is owner/repo, owner/repo/sub/folder, a git or browser URL, a local repository, or a name from a registry.
      After it, #ref picks a branch, tag or commit, and @x a range, a ref or a skill.
      A local file, archive or plain folder is copied into one of your layers.
    `,
    examples: [
      ['Everything in a repository', '$0 add obra/superpowers'],
      ['By a range of tags', '$0 add obra/superpowers@^4'],
      ['See what a repository has', '$0 add anthropics/skills --list'],
      ['Two skills of it', '$0 add anthropics/skills --skill pdf,docx'],
      ['A private repository, overriding others', '$0 add git@example.com:acme/skills.git --layer 04-tech-stack'],
    ],
  });

  sources = Option.Rest({ name: 'source', required: 1 });
  skills = Option.Array('-s,--skill', { description: 'Only these ids, globs or paths' });
  exclude = Option.Array('--exclude', { description: 'Leave out these ids, globs or paths' });
  layer = Option.String('--layer', { description: 'Use this layer, and infer none' });
  tags = Option.Array('--tag', { description: 'Add this tag to each skill' });
  rename = Option.Array('--rename', { description: 'Serve a skill under another id: old=new' });
  skipExisting = Option.Boolean('--skip-existing', false, { description: 'Leave out skills whose id is taken' });
  as = Option.String('--as', { description: 'Name the source; also adds a second version of one' });
  tagPrefix = Option.String('--tag-prefix', {
    description: 'What stands before the version in its tags; by default v or nothing',
  });
  accept = acceptOption();
  list = Option.Boolean('--list', false, { description: 'Only show what the source has' });
  dryRun = dryRunOption();
  offline = offlineOption();
  force = forceOption();

  async execute(): Promise<void> {
    const { layer, tagPrefix, skipExisting, as, dryRun, offline, force, terminal } = this;
    const options: AddOptions = {
      skills: this.skills && commaList(this.skills),
      exclude: commaList(this.exclude),
      tags: commaList(this.tags),
      accept: commaList(this.accept),
      rename: keyValuePairs('--rename', commaList(this.rename)),
      layer,
      tagPrefix,
      skipExisting,
      as,
      dryRun,
      offline,
      force,
    };
    if (this.list) return this.listSource(options);
    let hasAsked = false;
    if (terminal.isInteractive && !this.yes && !this.json) {
      options.choose = async (offered) => {
        hasAsked = true;
        return (await import('../picker.ts')).pickSkills(offered);
      };
    }

    const result = await add(this.projectToChange(), this.sources, options);
    // The time that a person took to choose says nothing about ours.
    await this.report(result, () => printAdded(terminal, result, dryRun, hasAsked ? '' : elapsed()));
  }

  private async listSource(options: AddOptions): Promise<void> {
    const skills = await listSource(this.projectToChange(), this.sources, options);
    const rows = skills.map(({ id, layer, description, byNameOnly }) => [
      bold(id),
      layer,
      `${byNameOnly ? '(only by name) ' : ''}${description}`,
    ]);
    await this.report({ skills }, () => printTable(this.terminal, rows));
  }
}
