export const fold = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

/** Renames keys such as `Description` and `allowed_tools` to the known key that they mean, and keeps the rest. */
export function withKnownKeys(fields: Record<string, unknown>, known: readonly string[]): Record<string, unknown> {
  const rename = (key: string): string => {
    if (known.includes(key)) return key;
    return known.find((candidate) => fold(candidate) === fold(key) && !Object.hasOwn(fields, candidate)) ?? key;
  };
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [rename(key), value]));
}
