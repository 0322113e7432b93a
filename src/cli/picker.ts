import { autocompleteMultiselect, isCancel, select } from '@clack/prompts';
import type { OfferedSkill } from '../operations/add/add-options.ts';
import { SkillCentralError } from '../support/error.ts';
import { oneLine, printable, shorten } from '../support/text/wording.ts';

/** Asks which skills of a large source to take. It gives no list for "Add all", so that updates bring new skills too. */
export async function pickSkills(offered: OfferedSkill[]): Promise<string[] | undefined> {
  const output = process.stderr;
  const wantsAll = answered(
    await select({
      output,
      message: `This source has ${offered.length} skills.`,
      options: [
        { value: false, label: 'Pick some' },
        { value: true, label: 'Add all' },
      ],
    }),
  );
  if (wantsAll) return undefined;
  const descriptions = new Map(offered.map(({ id, description }) => [id, printable(oneLine(description))]));
  return answered(
    await autocompleteMultiselect({
      output,
      message: 'Type to search, Tab to select, Enter to add',
      required: true,
      maxItems: 12,
      options: Array.from(descriptions, ([id, description]) => ({
        value: id,
        label: id,
        hint: shorten(description, Math.max(10, output.columns - id.length - 14)),
      })),
      filter: (search, { value }) =>
        search
          .toLowerCase()
          .split(' ')
          .every((word) => `${value} ${descriptions.get(value)}`.toLowerCase().includes(word)),
    }),
  );
}

function answered<T>(answer: T): Exclude<T, symbol> {
  if (isCancel(answer))
    throw new SkillCentralError('INTERRUPTED', 'nothing was added', 'give `--skill <id>`, or `--yes` for all');
  return answer as Exclude<T, symbol>;
}
