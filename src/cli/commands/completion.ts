import { Command, Option } from 'clipanion';
import { BaseCommand, CATEGORY, oneOf } from '../base-command.ts';
import { candidatesFor, SCRIPTS } from '../completions.ts';

export default class CompletionCommand extends BaseCommand {
  static override usage = Command.Usage({
    category: CATEGORY.serve,
    description: 'Print a completion script for bash, zsh or fish',
    examples: [
      ['bash: add to ~/.bashrc', '$0 completion bash >> ~/.bashrc'],
      ['zsh: add to ~/.zshrc, after compinit', '$0 completion zsh >> ~/.zshrc'],
      ['fish', '$0 completion fish > ~/.config/fish/completions/skill-central.fish'],
    ],
  });

  shell = Option.String({ name: 'bash|zsh|fish' });
  words = Option.Rest({ name: 'words to complete' });

  async execute(): Promise<void> {
    // The scripts call back with `words`, then the command line so far.
    if (this.shell !== 'words')
      return this.terminal.print(SCRIPTS[oneOf('`completion`', this.shell, ['bash', 'zsh', 'fish'])]);
    const candidates = await candidatesFor(this.words, await this.context.definitions(), this.project());
    this.terminal.printLines(candidates.map((candidate) => [candidate]));
  }
}
