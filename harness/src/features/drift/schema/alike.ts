import { sortedJson } from '@seamline/protocols/json';
import { listed, type Schema, subschemas } from './graph.ts';

interface Pair {
  a: Schema;
  b: Schema;
  parent?: Pair;
}

const verdicts = new WeakMap<Schema, Map<Schema, boolean>>();

function remember({ a, b }: Pair, verdict: boolean): void {
  verdicts.set(a, (verdicts.get(a) ?? new Map()).set(b, verdict));
}

/** All that a schema says, but for its subschemas' contents and the annotations that no caller depends on. */
function outline({ values, texts, annotations, subschemas: inner }: Schema): string {
  const keys = [...inner].map(([keyword, all]) => [keyword, [...all.keys()].sort()]);
  return sortedJson([values, Object.fromEntries(texts), { default: annotations.default }, Object.fromEntries(keys)]);
}

/** Past the schemas that only refer to another. */
function referent(start: Schema): Schema {
  const chain = new Set([start]);
  for (const schema of chain) {
    const [only, other] = listed(schema, 'allOf');
    const keywords = schema.subschemas.size + schema.texts.size + Object.keys(schema.values).length;
    if (!only || other || keywords > 1 || 'default' in schema.annotations) return schema;
    chain.add(only);
  }
  return start;
}

/** Whether two schemas say the same in the same way, descriptions and the places of definitions aside. */
export function alike(first: Schema, second: Schema): boolean {
  const pairs = new Map<string, Pair>();
  function add(one: Schema, other: Schema, parent?: Pair): void {
    const [a, b] = [referent(one), referent(other)];
    if (!pairs.has(`${a.id} ${b.id}`)) pairs.set(`${a.id} ${b.id}`, { a, b, parent });
  }
  add(first, second);
  for (const pair of pairs.values()) {
    const known = verdicts.get(pair.a)?.get(pair.b);
    if (known) continue;
    if (known === false || outline(pair.a) !== outline(pair.b)) {
      for (let outer: Pair | undefined = pair; outer; outer = outer.parent) remember(outer, false);
      return false;
    }
    for (const [keyword, all] of pair.a.subschemas) {
      for (const [key, inner] of all) {
        const counterpart = subschemas(pair.b, keyword).get(key);
        if (counterpart) add(inner, counterpart, pair);
      }
    }
  }
  for (const pair of pairs.values()) remember(pair, true);
  return true;
}
