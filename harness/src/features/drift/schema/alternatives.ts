import { listAt, sortedJson } from '@seamline/protocols/json';
import { closureOf, listed, type Schema, subschemas } from './graph.ts';
import { TYPES, type Type, typeOf, typesNamed } from './keywords.ts';

/** One way to meet a schema: a value meets all of `parts`, which hold one branch of each `anyOf` and `oneOf`. */
export interface Alternative {
  parts: Schema[];
  types: Type[];
  /** The only values allowed, if they are listed. */
  choices?: unknown[];
}

const MOST_ALTERNATIVES = 256;

/** What the schemas demand together, their `anyOf` and `oneOf` aside. */
export function conjunction(schemas: readonly Schema[]): Alternative {
  const parts = closureOf(schemas, ['allOf']);
  const types = TYPES.filter((type) =>
    parts.every(({ values }) => !values.type || [values.type].flat().flatMap(typesNamed).includes(type)),
  );
  const lists = parts.flatMap(({ values }) => [
    ...('const' in values ? [[values.const]] : []),
    ...(values.enum ? [listAt(values.enum)] : []),
  ]);
  const sets = lists.map((list) => new Set(list.map(sortedJson)));
  const choices = lists[0]?.filter(
    (one) => types.includes(typeOf(one)) && sets.every((set) => set.has(sortedJson(one))),
  );
  return { parts, choices, types: types.filter((type) => choices?.some((one) => typeOf(one) === type) ?? true) };
}

/** The ways to meet all of the schemas. Undefined if there are too many. */
export function alternativesOf(schemas: readonly Schema[]): Alternative[] | undefined {
  const found: Alternative[] = [];
  const queue = [{ chosen: schemas, settled: new Set<unknown>() }];
  for (const { chosen, settled } of queue) {
    if (queue.length > MOST_ALTERNATIVES) return undefined;
    const alternative = conjunction(chosen);
    if (alternative.types.length === 0) continue;
    const choice = alternative.parts
      .flatMap((part) => [subschemas(part, 'anyOf'), subschemas(part, 'oneOf')])
      .find((branches) => branches.size > 0 && !settled.has(branches));
    if (!choice) found.push(alternative);
    for (const branch of choice?.values() ?? [])
      queue.push({ chosen: [...chosen, branch], settled: new Set([...settled, choice]) });
  }
  return found;
}

/** An alternative as several narrower ones, each of which another branch may accept. */
export function split(whole: Alternative): Alternative[] {
  return (
    whole.choices?.map((one) => ({ ...whole, types: [typeOf(one)], choices: [one] })) ??
    whole.types.map((type) => ({ ...whole, types: [type] }))
  );
}

export function requiredBy({ parts }: Pick<Alternative, 'parts'>): Set<string> {
  return new Set(parts.flatMap(({ values }) => listAt(values.required).map(String)));
}

/** Every subschema that the parts have under a keyword. */
export function under({ parts }: Alternative, keyword: string): Schema[] {
  return parts.flatMap((part) => listed(part, keyword));
}

function valuesDiffer(a: Alternative, b: Alternative): boolean {
  if (!a.types.some((type) => b.types.includes(type))) return true;
  const texts = new Set(b.choices?.map(sortedJson));
  return Boolean(a.choices && b.choices) && !a.choices?.some((one) => texts.has(sortedJson(one)));
}

/** Whether no value can meet both: by their types, their listed values, or a member that tells objects apart. */
export function exclusive(a: Alternative, b: Alternative): boolean {
  if (valuesDiffer(a, b)) return true;
  if (a.types.some((type) => type !== 'object' && b.types.includes(type))) return false;
  const member = ({ parts }: Alternative, name: string): Alternative =>
    conjunction(parts.flatMap((part) => memberSchemas(part, name)));
  return [...requiredBy(a), ...requiredBy(b)].some((name) => valuesDiffer(member(a, name), member(b, name)));
}

/** What a schema is certain to demand of a member. No pattern is run, so what depends on one is left out. */
export function memberSchemas(schema: Schema, name: string): Schema[] {
  const declared = subschemas(schema, 'properties').get(name);
  if (declared) return [declared];
  return schema.subschemas.has('patternProperties') ? [] : listed(schema, 'additionalProperties');
}
