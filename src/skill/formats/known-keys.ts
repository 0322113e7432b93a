export const fold = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

/** Respells keys such as `Description` and `allowed_tools` as we know them, and keeps the rest. */
export function withKnownKeys(fields: Record<string, unknown>, known: readonly string[]): Record<string, unknown> {
  const respell = (key: string): string => {
    if (known.includes(key)) return key;
    return known.find((candidate) => fold(candidate) === fold(key) && !Object.hasOwn(fields, candidate)) ?? key;
  };
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [respell(key), value]));
}
