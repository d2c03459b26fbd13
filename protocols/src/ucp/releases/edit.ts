import { at, isObject, type JsonObject, objectAt } from '../../json.ts';

/** A copy with the objects at a path edited. `*` stands for each element or member, and a missing path is left alone. */
export function edit(value: unknown, path: readonly string[], change: (found: JsonObject) => unknown): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return isObject(value) ? change(value) : value;
  const inner = (member: unknown): unknown => edit(member, rest, change);
  if (key === '*' && Array.isArray(value)) return value.map(inner);
  if (!isObject(value)) return value;
  if (key === '*') return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, inner(member)]));
  return at(value, key) === undefined ? value : { ...value, [key]: inner(value[key]) };
}

export const METHODS: readonly string[] = ['fulfillment', 'methods', '*'];

/** A document whose `ucp` member, and every entry of UCP's own in it, states another release. */
export function redated(document: unknown, version: string): JsonObject {
  const url = (text: unknown): unknown =>
    typeof text === 'string' ? text.replace(/(?<=^https:\/\/ucp\.dev\/)\d{4}-\d\d-\d\d/, version) : text;
  const entry = (one: JsonObject): JsonObject => ({ ...one, version, spec: url(one.spec), schema: url(one.schema) });
  const registry = (entries: JsonObject): unknown =>
    Object.keys(entries)
      .filter((name) => name.startsWith('dev.ucp.'))
      .reduce<unknown>((all, name) => edit(all, [name, '*'], entry), entries);
  const dated = edit(document, ['ucp'], (ucp) => ({ ...ucp, version }));
  return objectAt(edit(edit(dated, ['ucp', 'services'], registry), ['ucp', 'capabilities'], registry));
}
