import path from 'node:path';
import { decode } from '../support/text/decode.ts';
import { lineAt } from '../support/text/wording.ts';
import type { SkillFile } from './skill.ts';
import { parentOf } from './trees/file-tree.ts';

export interface Link {
  file: string;
  line: number;
  /** Relative to the skill's folder, so one that leaves it starts with `../`. */
  target: string;
}

/** The folders beside this skill that its Markdown points into, as links or as bare paths. */
export function linkedSiblings(files: readonly SkillFile[]): string[] {
  const siblings = new Set<string>();
  for (const file of markdownAmong(files)) {
    if (!file.bytes.includes('../')) continue;
    for (const [written] of decode(file.bytes).matchAll(/(?<![\w./-])(?:\.\.\/){1,33}[\w][\w.-]*/g)) {
      const [up, sibling] = path.posix.join(parentOf(file.path), written).split('/');
      if (up === '..' && sibling && sibling !== '..') siblings.add(sibling.replace(/\.+$/, ''));
    }
  }
  return [...siblings];
}

/** The Markdown links to relative paths, outside code. */
export function relativeLinks(files: readonly SkillFile[]): Link[] {
  return markdownAmong(files).flatMap((file) => {
    const prose = withoutCode(decode(file.bytes));
    const links = [...prose.matchAll(/\]\(([\w.][\w./%-]{0,300}\.\w{1,5})(?:#[^)\s]{0,200})?\)/g)].slice(0, 1000);
    return links.map((match) => ({
      file: file.path,
      line: lineAt(prose, match.index),
      target: path.posix.join(parentOf(file.path), (match[1] as string).replaceAll('%20', ' ')),
    }));
  });
}

function markdownAmong(files: readonly SkillFile[]): SkillFile[] {
  return files.filter((file) => /\.md$/i.test(file.path));
}

/** Blanks out code, and keeps the line numbers. */
function withoutCode(markdown: string): string {
  let fence: string | undefined;
  const lines = markdown.split('\n').map((line) => {
    const marker = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (marker && (!fence || marker.startsWith(fence))) fence = fence ? undefined : marker;
    return fence ? '' : line.replace(/`[^`]*`/g, '');
  });
  return lines.join('\n');
}
