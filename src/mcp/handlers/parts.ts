import { SkillCentralError } from '../../support/error.ts';

const FOOTER_BYTES = 200;

/** One part of a text that a client would cut. Parts end at line breaks where they can, and join up exactly. */
export function partOf(text: string, part: number, mostBytes: number, tool: string): string {
  const bytes = Buffer.from(text);
  const starts = [0];
  for (let start = 0; bytes.length - start > (start === 0 ? mostBytes : mostBytes - FOOTER_BYTES); starts.push(start)) {
    const limit = start + mostBytes - FOOTER_BYTES;
    const afterBreak = start + bytes.subarray(start, limit).lastIndexOf(10) + 1;
    start = afterBreak > start + mostBytes / 2 ? afterBreak : limit;
    while (((bytes[start] as number) & 0xc0) === 0x80) start--;
  }
  if (part > starts.length) {
    throw new SkillCentralError('BAD_ARGUMENTS', `there is no \`part\` ${part}`, `the last is ${starts.length}`);
  }
  if (starts.length === 1) return text;
  const next =
    part < starts.length ? ` Call ${tool} for the same thing with part: ${part + 1} before you act on it.` : '';
  return `${bytes.toString('utf8', starts[part - 1], starts[part])}\n[Part ${part} of ${starts.length}.${next}]`;
}
