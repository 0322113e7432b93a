import { type Document, isMap, isScalar, isSeq, type Node, type Pair, visit, type YAMLMap } from 'yaml';

/** Gives each alias and each `<<` values of its own, so that an edit touches one place. The meaning stays. */
export function spellOut(document: Document): void {
  // Aliases come after their anchors, so what one copies holds no alias any more.
  visit(document, {
    Alias(_, alias) {
      const copy = alias.resolve(document)?.clone() as Node;
      visit(copy, {
        Value(_key, node) {
          node.anchor = undefined;
        },
      });
      return Object.assign(copy, { comment: alias.comment, commentBefore: alias.commentBefore });
    },
  });
  visit(document, {
    Map(_, map) {
      map.items = pairsOf(map);
    },
  });
}

export function keyOf({ key }: Pair): string {
  return String(isScalar(key) ? key.value : key);
}

/** A map's own keys beat merged ones, and an earlier merge beats a later. */
function pairsOf(map: YAMLMap): Pair[] {
  const taken = new Set(map.items.map(keyOf));
  return map.items.flatMap((pair) => {
    if (!isScalar(pair.key) || pair.key.source !== '<<') return pair;
    const merged = (isSeq(pair.value) ? pair.value.items : [pair.value]).filter(isMap).flatMap(pairsOf);
    const added = merged.filter((one) => !taken.has(keyOf(one)) && taken.add(keyOf(one)));
    const first = added[0]?.key;
    if (isScalar(first) && pair.key.commentBefore) first.commentBefore = pair.key.commentBefore;
    return added;
  });
}
