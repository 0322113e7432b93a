/** One of the things that a skill is called, such as its id, its declared name or its folder's name. */
export type NameOf<T> = (skill: T) => string | undefined;

/**
 * The skills that a typed name means, in any script. An earlier kind of name beats a later one, and
 * a name as written beats one that differs in case, accents or punctuation.
 */
export function calledBy<T>(skills: readonly T[], typed: string, names: readonly NameOf<T>[]): T[] {
  // `./pdf` and `acme/pdf` are paths, and must not pass for `pdf` and `acme-pdf`.
  const forms = /[/\\]|^\./.test(typed) ? [asWritten] : [asWritten, loosely];
  for (const normalize of forms) {
    const wanted = normalize(typed);
    for (const nameOf of wanted === '' ? [] : names) {
      const called = skills.filter((skill) => normalize(nameOf(skill) ?? '') === wanted);
      if (called.length > 0) return called;
    }
  }
  return [];
}

/** The name of a skill's folder, or of its file without the extension. */
export function folderNameOf(path: string): string {
  return (path.split(/[/\\]/).at(-1) as string).replace(/\.(ya?ml|json|zip|skill)$/i, '');
}

/** macOS may store a letter and its accent apart. */
function asWritten(name: string): string {
  return name.trim().normalize('NFC');
}

function loosely(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();
}
