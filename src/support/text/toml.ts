import { parse, TomlError } from 'smol-toml';
import { type ErrorCode, SkillCentralError } from '../error.ts';

export function parseToml(text: string, file: string, code: ErrorCode): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n', 1)[0] as string;
    throw new SkillCentralError(code, reason, 'fix the syntax, then run the command again', { file, line: error.line });
  }
}
