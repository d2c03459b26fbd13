import { at, isObject, type JsonPath, objectAt } from '@seamline/protocols/json';
import { unwrap } from '@seamline/protocols/shape';
import * as z from 'zod';

/** One constraint of a schema, and how to break it. */
export interface Breach {
  path: JsonPath;
  /** The path with the alternative that it takes of each union, as a number. */
  way: JsonPath;
  /** It breaks a member that identifies an alternative of a union, which would hide any other breach of that object. */
  disguises?: boolean;
  /** What a request needs on the way to the member. */
  around: unknown;
  /** What the example has there. A business may want more than the schema does. */
  usual?: unknown;
  /** `undefined` leaves the member out. */
  value: unknown;
}

/** A value of each type, and of each format, for the members of which the example says nothing. */
const SAMPLES: readonly unknown[] = ['text', 'https://example.com/', 'com.example.text', 1, true, {}];

/** Takes a member of the example out of a request, since JSON leaves it out. */
const ABSENT = Symbol('absent');

function requiredOf({ shape }: z.ZodObject): [string, z.core.$ZodType][] {
  return Object.entries(shape).filter(([, member]) => !z.safeParse(member, undefined).success);
}

/** The smallest valid value, with the example's own where it has one. */
export function smallestOf(schema: z.core.$ZodType, example: unknown): unknown {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodObject)
    return Object.fromEntries(requiredOf(inner).map(([key, member]) => [key, smallestOf(member, at(example, key))]));
  if (inner instanceof z.ZodArray)
    return at(example, 0) === undefined ? [] : [smallestOf(inner.element, at(example, 0))];
  return [example, ...(inner._zod.values ?? []), ...SAMPLES].find((one) => z.safeParse(inner, one).success);
}

/** A value of another type, and those of its own type that a bound, a format or a list of values rules out. */
function wrongValues(schema: z.core.$ZodType): unknown[] {
  const inner = unwrap(schema);
  const values: unknown[] = ['text'];
  if (inner instanceof z.ZodString)
    values.splice(0, 1, {}, inner.maxLength === null ? 'no such value' : '1'.repeat(inner.maxLength + 1));
  if (inner instanceof z.ZodNumber) values.push(1.5, (inner.minValue ?? 0) > -1 ? (inner.minValue ?? 0) - 1 : 1);
  if (inner instanceof z.ZodArray) values.push([]);
  return values.filter((value) => !z.safeParse(inner, value).success);
}

function breachesBelow(schema: z.core.$ZodType, example: unknown): Breach[] {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodUnion)
    return inner.options.flatMap((option, place) => {
      // With the example's members, the value would pass as the example's alternative.
      const foreign = z.safeParse(option, example).success ? [] : Object.keys(objectAt(example));
      const cleared = Object.fromEntries(foreign.map((key) => [key, ABSENT]));
      const object = unwrap(option);
      const required: unknown[] = object instanceof z.ZodObject ? requiredOf(object).map(([key]) => key) : [];
      return breachesBelow(option, example).map((breach) => ({
        ...breach,
        disguises: breach.path.length === 1 ? required.includes(breach.path[0]) : breach.disguises,
        way: [place, ...breach.way],
        around: merged(cleared, breach.around),
      }));
    });
  const members: [string | number, z.core.$ZodType][] = inner instanceof z.ZodObject ? Object.entries(inner.shape) : [];
  if (inner instanceof z.ZodArray) members.push([0, inner.element]);
  return members.flatMap(([key, member]) => {
    const missing = key === 0 || z.safeParse(member, undefined).success ? [] : [undefined];
    const own = [...missing, ...wrongValues(member)].map((value) => ({ path: [], way: [], around: undefined, value }));
    return [...own, ...breachesBelow(member, at(example, key))].map(({ path, way, around, ...rest }) => ({
      ...rest,
      path: [key, ...path],
      way: [String(key), ...way],
      around: key === 0 ? [around] : merged(smallestOf(inner, example), { [key]: around }),
    }));
  });
}

function merged(one: unknown, other: unknown): unknown {
  if (Array.isArray(one) && Array.isArray(other)) return other.length > 0 ? [merged(one[0], other[0])] : one;
  if (!isObject(one) || !isObject(other)) return other ?? one;
  return Object.fromEntries(Object.keys({ ...one, ...other }).map((key) => [key, merged(one[key], other[key])]));
}

export function replaced(document: unknown, [key, ...rest]: JsonPath, value: unknown): unknown {
  if (key === undefined) return value;
  const inner = replaced(at(document, key), rest, value);
  return Array.isArray(document) ? document.with(Number(key), inner) : { ...Object(document), [key]: inner };
}

/** A valid request with these breaches in it. */
export function breached(valid: unknown, breaches: readonly Breach[]): unknown {
  const whole = [...breaches.map(({ usual }) => usual), ...breaches.map(({ around }) => around)].reduce(merged, valid);
  return JSON.parse(JSON.stringify(breaches.reduce((body, { path, value }) => replaced(body, path, value), whole)));
}

/** Each constraint on each member that a schema names. Those on members that have to be there come first. */
export function breachesOf(schema: z.ZodType, example: unknown, valid: unknown): Breach[] {
  const rank = ({ path, value }: Breach): number => (value === undefined ? 0 : path.length);
  const usual = ({ path: [key = ''] }: Breach): object => ({ [key]: at(example, key) });
  return breachesBelow(schema, example)
    .map((breach) => ({ ...breach, usual: usual(breach) }))
    .filter((breach) => !schema.safeParse(breached(valid, [breach])).success)
    .sort((a, b) => rank(a) - rank(b));
}
