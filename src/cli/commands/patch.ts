import { Command, Option } from 'clipanion';
import { patch } from '../../operations/patch.ts';
import { shown } from '../../project/project.ts';
import { commaList } from '../../skill/skill.ts';
import { listOf } from '../../support/text/wording.ts';
import { BaseCommand, CATEGORY } from '../base-command.ts';
import { bold, dim } from '../output/terminal.ts';
import { acceptOption, forceOption } from '../shared-options.ts';

export default class PatchCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.manage,
    description: 'Keep your edits to a shared skill, for the whole team',
    details: `
      Edit the installed skill where it lies, then run this. Every install applies the patch, and update merges it three-way.
    `,
    examples: [
      ['Find the files to edit', '$0 why brainstorming'],
      ['Record the edits', '$0 patch brainstorming'],
      ['Go back to upstream', '$0 patch --drop brainstorming'],
    ],
  });

  ids = Option.Rest({ name: 'id', required: 1 });
  drop = Option.Boolean('--drop', false, { description: 'Delete the patch, and restore the skill' });
  accept = acceptOption();
  force = forceOption();

  async execute(): Promise<void> {
    const { drop, force, terminal } = this;
    const project = this.projectToChange();
    const patches = await patch(project, this.ids, { drop, force, accept: commaList(this.accept) });
    await this.report({ patches }, () => {
      for (const { id, state, file, paths } of patches) {
        if (state === 'recorded') {
          terminal.print('Patched ', bold(id), ` (${listOf(paths, 4)})`);
          if (!project.global) terminal.print(dim(`Commit ${shown(project, file)} and the lock`));
        } else if (state === 'dropped') terminal.print('Dropped the patch of ', bold(id));
        else if (drop) terminal.print(bold(id), ' has no patch');
        else terminal.print(bold(id), ` has no new edits; \`skill-central why ${id}\` shows where its files are`);
      }
    });
  }
}
