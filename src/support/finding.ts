import { type Place, toError, withPlace } from './error.ts';

export type Severity = 'error' | 'warning' | 'info';

/** Something wrong that does not stop the work. The message starts with the place. */
export interface Finding extends Partial<Place> {
  severity: Severity;
  code: string;
  message: string;
  hint: string;
}

export function finding(severity: Severity, code: string, message: string, hint: string, place?: Place): Finding {
  return { severity, code, message: withPlace(message, place), hint, ...place };
}

export function warning(code: string, message: string, hint: string, place?: Place): Finding {
  return finding('warning', code, message, hint, place);
}

export function findingOf(thrown: unknown, severity: Severity = 'error'): Finding {
  const { code, message, hint, place } = toError(thrown);
  return { severity, code, message, hint, ...place };
}
