import { at, isObject, type JsonPath } from '@seamline/protocols/json';
import { unwrap } from '@seamline/protocols/shape';
import * as z from 'zod';

/** A request that differs from the smallest valid one in one place. */
export interface Input {
  path: JsonPath;
  body: unknown;
}

export interface InputOptions {
  /** A valid request with every member that is to be tried. It gives the values that only the shop knows. */
  example: unknown;
  /** The largest whole number to send. */
  largest: number;
}

/** A letter with a combining mark, an ideograph beyond 16 bits, and right-to-left text. */
const OTHER_SCRIPTS = 'Zoe\u0308 𠮷田 ليلى';

/** Longer than a narrow column of a database, and no longer than a real name. */
const LONG_TEXT = 'Maria de los Angeles Guadalupe Fernandez de la Torre y Villanueva';

/** Every JavaScript object has a member of this name, so a careless lookup finds something. */
const INHERITED = 'constructor';

/** The schema of a member or an element. Of a union, that of the alternative which the example meets. */
function schemaBelow(schema: z.core.$ZodType, example: unknown, key: PropertyKey): z.core.$ZodType | undefined {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodUnion) {
    const fitting = inner.options.find((option) => z.safeParse(option, example).success);
    return fitting && schemaBelow(fitting, example, key);
  }
  if (inner instanceof z.ZodArray) return inner.element;
  if (inner instanceof z.ZodRecord) return inner.valueType;
  return inner instanceof z.ZodObject && Object.hasOwn(inner.shape, key) ? inner.shape[String(key)] : undefined;
}

function isRequired(schema: z.core.$ZodType | undefined): boolean {
  return schema !== undefined && !z.safeParse(schema, undefined).success;
}

/** The example without its optional members, but for those on the way along a path. At its end stands `edit`'s value. */
function smallest(
  schema: z.core.$ZodType,
  example: unknown,
  path?: JsonPath,
  edit?: (old: unknown) => unknown,
): unknown {
  if (path?.length === 0 && edit) return edit(smallest(schema, example));
  const below = (key: PropertyKey): unknown => {
    const inner = schemaBelow(schema, example, key);
    const onPath = path?.[0] === key;
    if (!inner || !(onPath || isRequired(inner))) return undefined;
    return smallest(inner, at(example, key), onPath ? path.slice(1) : undefined, edit);
  };
  if (Array.isArray(example)) return example.slice(0, 1).map((_, index) => below(index));
  return isObject(example) ? Object.fromEntries(Object.keys(example).map((key) => [key, below(key)])) : example;
}

function numbersFor(schema: z.ZodNumber, largest: number): number[] {
  const least = schema.minValue !== null && schema.minValue > -largest ? [schema.minValue - 1, schema.minValue] : [];
  const widths = [2 ** 31, 2 ** 32 + 1, Number.MAX_SAFE_INTEGER].filter((one) => one <= largest);
  const most = schema.maxValue !== null && schema.maxValue < largest ? [schema.maxValue, schema.maxValue + 1] : [];
  return [...least, ...most, -2, 1.5, ...widths];
}

/** What to put in a member's place. `undefined` leaves it out. */
function editsFor(schema: z.core.$ZodType, key: PropertyKey, largest: number): ((old: unknown) => unknown)[] {
  const inner = unwrap(schema);
  const values = (...given: unknown[]): (() => unknown)[] => given.map((value) => () => value);
  const missing = isRequired(schema) && typeof key === 'string' ? values(undefined) : [];
  if (inner instanceof z.ZodNumber) return [...missing, ...values('two', ...numbersFor(inner, largest))];
  if (inner instanceof z.ZodString)
    return [...missing, ...values({}, '', OTHER_SCRIPTS, missing[0] ? INHERITED : LONG_TEXT)];
  if (inner instanceof z.ZodArray) return [...missing, ...values('text', []), (old) => [old, old].flat()];
  return [...missing, ...values(inner instanceof z.ZodEnum ? 'no_such_value' : 'text')];
}

function* inputsBelow(
  root: z.ZodType,
  options: InputOptions,
  schema: z.core.$ZodType,
  path: JsonPath,
): Iterable<Input> {
  const value = at(options.example, ...path);
  const keys = Array.isArray(value) ? [0] : Object.keys(isObject(value) ? value : {});
  for (const key of keys) {
    const inner = schemaBelow(schema, value, key);
    if (!inner) continue;
    const place = [...path, key];
    for (const edit of editsFor(inner, key, options.largest))
      yield { path: place, body: smallest(root, options.example, place, edit) };
    yield* inputsBelow(root, options, inner, place);
  }
}

/**
 * For each member of the example that the schema knows: that member missing, retyped, empty, at and past its bounds,
 * repeated, or in other scripts. The order is fixed. Whether one is valid is for the schema to say, and for a check to ask.
 */
export function inputsFor(schema: z.ZodType, options: InputOptions): Input[] {
  const all = [...inputsBelow(schema, options, schema, [])];
  return [...new Map(all.map((input) => [JSON.stringify(input.body), input])).values()];
}
