import { describe, expect, test } from 'vitest';
import { sandbox, skillMd } from '../../support/sandbox.ts';

describe('front matter', () => {
  test('however it was saved, it reads as a clean file and is installed byte for byte', () => {
    const variants = {
      'bom/SKILL.md': `\ufeff${skillMd('bom', 'Body\n')}`,
      'crlf/SKILL.md': skillMd('crlf', 'Body\n').replaceAll('\n', '\r\n'),
      'wide/SKILL.md': Buffer.from(`\ufeff${skillMd('wide', 'Body\n')}`, 'utf16le'),
      'blank/SKILL.md': `\n${skillMd('blank', 'Body\n')}`,
      'comment/SKILL.md': `<!-- generated\n file -->\n${skillMd('comment', 'Body\n')}`,
      'lower/skill.md': skillMd('lower', 'Body\n'),
      'keys/SKILL.md': skillMd('keys', 'Body\n').replace('description', 'Description'),
    };
    const world = sandbox();
    const repo = world.repo('up', {
      ...variants,
      'none/SKILL.md': '# Title\n',
      'mute/SKILL.md': '---\nname: mute\n---\n',
    });
    const project = world.project();
    expect(project.ok('add', repo.url)).toMatch(
      /mute\/SKILL.md:1: has no `description`[^]*none\/SKILL.md:1: has no front matter/,
    );
    for (const id of Object.keys(variants).map((file) => file.split('/')[0])) {
      const shown = project.json('show', id);
      expect(shown).toMatchObject({ description: `About ${id}`, text: 'Body\n' });
      expect(project.snapshot(shown.location)).toEqual(repo.snapshot(id));
    }
  });
});
