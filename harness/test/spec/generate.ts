import { isObject, type JsonObject, listAt, numberAt, objectAt, stringAt } from '@seamline/protocols/json';
import type { Official, SchemaSet } from './official.ts';

/** A number from 0 up to 1. */
export type Random = () => number;

/** The Park-Miller generator. */
export function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export const WORDS: readonly string[] = [
  ...['text', '', 'com.example.thing', 'com.my-shop.thing', 'USD', '2026-04-08', 'aa..bb', 'aa.bb.cc~dd~'],
  ...['subtotal', 'total', 'discount', 'items_discount', 'fulfillment', 'tax', 'fee', 'https://shop.example/a?b=c'],
];
const FORMATS: Record<string, string> = { uri: 'https://shop.example/a', 'date-time': '2026-04-08T10:00:00Z' };
const ATTEMPTS = 30;

/** Makes documents from official schemas, with most of their optional members. A few come out invalid. */
export function generator({ set, references }: Official, random: Random): () => unknown {
  const pick = <Item>(items: readonly Item[]): Item | undefined => items[Math.floor(random() * items.length)];

  /** The schemas that apply to one value, with one arm of each choice. */
  function flatten(schema: unknown): JsonObject[] {
    if (!isObject(schema)) return [];
    const referred = typeof schema.$ref === 'string' ? set.lookup(schema.$ref) : undefined;
    const arms = [pick(listAt(schema, 'anyOf')), pick(listAt(schema, 'oneOf'))];
    const conditional = schema.if && random() < 0.3 ? [schema.if, schema.then] : [];
    return [schema, ...[referred, ...listAt(schema, 'allOf'), ...arms, ...conditional].flatMap(flatten)];
  }

  function object(parts: JsonObject[], depth: number): JsonObject {
    const required = parts.flatMap((part) => listAt(part, 'required'));
    const names = new Set(parts.flatMap((part) => Object.keys(objectAt(part, 'properties'))));
    const result: JsonObject = {};
    for (const name of names) {
      if (!required.includes(name) && (depth > 9 || random() > 0.7)) continue;
      result[name] = value(
        parts.map((part) => objectAt(part, 'properties')[name]),
        depth + 1,
      );
    }
    const others = parts.map((part) => part.additionalProperties).filter(isObject);
    if (others.length > 0 || parts.some((part) => part.propertyNames || part.minProperties)) {
      const name = value([{ type: 'string' }, ...parts.map((part) => part.propertyNames)], depth);
      result[String(name)] ??= value(others, depth + 1);
    }
    return result;
  }

  function array(parts: JsonObject[], depth: number): unknown[] {
    const items = parts.map((part) => part.items);
    const demanded = parts.filter((part) => part.contains).map((part) => [...items, part.contains]);
    return [...demanded, items].map((schemas) => value(schemas, depth + 1));
  }

  function candidate(parts: JsonObject[], depth: number): unknown {
    const stated = (keyword: string): unknown => parts.findLast((part) => keyword in part)?.[keyword];
    if (stated('const') !== undefined) return stated('const');
    if (stated('enum')) return pick(listAt(stated('enum')));
    const type = pick([stated('type') ?? (stated('properties') ? 'object' : 'string')].flat());
    if (type === 'object') return object(parts, depth);
    if (type === 'array') return array(parts, depth);
    if (type === 'boolean') return random() < 0.5;
    if (type === 'null') return null;
    if (type === 'string') {
      const pattern = new RegExp(stringAt(stated('pattern')) ?? '', 'u');
      return FORMATS[String(stated('format'))] ?? pick(WORDS.filter((word) => pattern.test(word))) ?? 'text';
    }
    const [least, most] = [numberAt(stated('minimum')) ?? -500, numberAt(stated('maximum')) ?? 1200];
    return pick([-500, 0, 1, 2, 1200].filter((number) => number >= least && number <= most));
  }

  function value(schemas: unknown[], depth: number): unknown {
    for (let attempt = 1; ; attempt++) {
      const made = candidate([...new Set(schemas.flatMap(flatten))], depth);
      if (attempt === ATTEMPTS || depth === 0 || schemas.every((schema) => accepts(set, schema, made))) return made;
    }
  }

  return () =>
    value(
      references.map(($ref) => ({ $ref })),
      0,
    );
}

function accepts(set: SchemaSet, schema: unknown, value: unknown): boolean {
  const reference = stringAt(schema, '$ref');
  return reference === undefined || set.validator(reference)(value);
}
