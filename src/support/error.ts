export type ErrorCode =
  | 'AMBIGUOUS'
  | 'AUTH_FAILED'
  | 'BAD_ARGUMENTS'
  | 'BAD_CLIENT_CONFIG'
  | 'BAD_CONFIG'
  | 'BAD_IMPORT'
  | 'BAD_LOCK'
  | 'BAD_REGISTRY'
  | 'BAD_SKILL'
  | 'BAD_SOURCE'
  | 'BUSY'
  | 'COMMIT_GONE'
  | 'EDITED'
  | 'EXISTS'
  | 'FROZEN'
  | 'GIT_FAILED'
  | 'GIT_MISSING'
  | 'GIT_TOO_OLD'
  | 'HIDDEN_UNICODE'
  | 'ID_CLASH'
  | 'INTEGRITY'
  | 'INTERNAL'
  | 'INTERRUPTED'
  | 'LIMIT'
  | 'LOCK_CONFLICT'
  | 'NO_MATCHING_TAG'
  | 'NO_SKILLS'
  | 'NOT_FOUND'
  | 'OFFLINE'
  | 'PATCH_CONFLICT'
  | 'POLICY'
  | 'STALE_PATCH'
  | 'SYSTEM'
  | 'TOKEN_REQUIRED'
  | 'UNKNOWN_LAYER'
  | 'UNKNOWN_REF'
  | 'UNREACHABLE'
  | 'UNSAFE_PATH'
  | 'USAGE'
  | 'VERSION_CLASH';

export interface Place {
  file: string;
  line?: number | undefined;
}

/** The one error type: a stable code, a message that says what and where, and the next step. */
export class SkillCentralError extends Error {
  override readonly name = 'SkillCentralError';
  readonly code: ErrorCode;
  readonly hint: string;
  readonly place: Place | undefined;

  constructor(code: ErrorCode, message: string, hint: string, place?: Place) {
    super(withPlace(message, place));
    this.code = code;
    this.hint = hint;
    this.place = place;
  }
}

/** Starts a message with its file and line. */
export function withPlace(message: string, place: Place | undefined): string {
  const prefix = place ? `${place.file}${place.line === undefined ? '' : `:${place.line}`}: ` : '';
  return `${prefix}${withoutCredentials(message)}`;
}

/** Every message passes here, so no URL's password can reach a log. */
function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^\s/]*@|(:\/\/)[^\s/:]*:[^\s/]*@/gi, '$1$2***@');
}

/** Gives any thrown value a code and a hint. */
export function toError(thrown: unknown): SkillCentralError {
  if (thrown instanceof SkillCentralError) return thrown;
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  if (thrown instanceof Error && ['AbortError', 'TimeoutError'].includes(thrown.name))
    return new SkillCentralError('INTERRUPTED', message, 'run it again to finish');
  if (thrown instanceof Error && 'syscall' in thrown) {
    const hint = 'check permissions, free disk space and what else uses it, then run the command again';
    return new SkillCentralError('SYSTEM', message, hint);
  }
  const error = new SkillCentralError('INTERNAL', message, 'this is a bug; please report it');
  error.cause = thrown;
  return error;
}

export function hasCode(thrown: unknown, ...codes: string[]): boolean {
  return thrown instanceof Error && 'code' in thrown && codes.includes(String(thrown.code));
}

/** The result of `act`, or nothing if it throws an error with one of these codes. */
export function unlessFailsWith<T>(codes: readonly string[], act: () => T): T | undefined {
  try {
    return act();
  } catch (error) {
    if (hasCode(error, ...codes)) return undefined;
    throw error;
  }
}

/** The result of `act`, or nothing if it throws at all. */
export function unlessFails<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/** A headline with one indented line per detail, cut short so that it gets read. */
export function withDetails(headline: string, details: readonly string[], most = 12): string {
  const rest = details.length > most ? [`and ${details.length - most} more`] : [];
  return [headline, ...details.slice(0, most), ...rest].join('\n  ');
}
