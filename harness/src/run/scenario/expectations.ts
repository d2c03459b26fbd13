import { isDeepStrictEqual } from 'node:util';
import { at, isObject, type JsonObject, type JsonPath, objectAt, walk } from '@seamline/protocols/json';
import * as z from 'zod';
import { quoted } from '../../core/check/check.ts';
import { select } from '../../core/json-path.ts';
import { nearest, unknownWord } from '../../core/spelling.ts';
import { referencesIn } from '../../core/variables.ts';

interface Operator {
  operand: z.ZodType;
  takes: string;
  holds(value: unknown, operand: unknown): boolean;
}

function operator<Operand>(
  operand: z.ZodType<Operand>,
  takes: string,
  holds: (value: unknown, operand: Operand) => boolean,
): Operator {
  return {
    operand,
    takes,
    holds(value, written) {
      const read = operand.safeParse(written);
      return read.success && holds(value, read.data);
    },
  };
}

/** Flags may lead the pattern, as in `(?i)mug`. */
const pattern = z.string().transform((text, context) => {
  const [lead = '', flags] = /^\(\?([a-z]+)\)/.exec(text) ?? [];
  try {
    return new RegExp(text.slice(lead.length), flags);
  } catch {
    context.addIssue('This is not a regular expression.');
    return z.NEVER;
  }
});

function comparison(holds: (value: number, bound: number) => boolean): Operator {
  return operator(z.number(), 'a number', (value, bound) => typeof value === 'number' && holds(value, bound));
}

const TYPES = ['string', 'number', 'boolean', 'array', 'object', 'null'] as const;

/** Those of the webmcp-evals format, and `$absent`. Each judges a value that is there. */
const OPERATORS = new Map<string, Operator>(
  Object.entries({
    $pattern: operator(
      pattern,
      'a regular expression',
      (value, wanted) => typeof value === 'string' && wanted.test(value),
    ),
    $contains: operator(z.string(), 'text', (value, part) => typeof value === 'string' && value.includes(part)),
    $gt: comparison((value, bound) => value > bound),
    $gte: comparison((value, bound) => value >= bound),
    $lt: comparison((value, bound) => value < bound),
    $lte: comparison((value, bound) => value <= bound),
    $type: operator(
      z.enum(TYPES).nullable(),
      `one of ${TYPES.join(', ')}`,
      (value, type) => String(type) === (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value),
    ),
    $absent: operator(z.boolean(), 'true or false', (_, absent) => !absent),
    $any: operator(z.literal(true), 'true, and no list of values', () => true),
  }),
);

function hasOnlyKeys(expected: unknown, test: (key: string) => boolean): expected is JsonObject {
  return isObject(expected) && Object.keys(expected).length > 0 && Object.keys(expected).every(test);
}

const MATCHERS = [...OPERATORS.keys()];
const SCHEMA_KEYWORDS = ['$id', '$ref', '$defs'];

/**
 * Throws for a key that is nearly a matcher, and for an operand that nothing could match. Any other key, such as `$ref`,
 * is a member that the result should have.
 */
export function checkMatcher(expected: unknown): void {
  const slip = Object.keys(objectAt(expected)).find(
    (key) => key.startsWith('$') && ![...MATCHERS, ...SCHEMA_KEYWORDS].includes(key) && nearest(key, MATCHERS),
  );
  if (slip) throw new Error(unknownWord('matcher', slip, MATCHERS));
  walk(expected, (value) => {
    const isFixed = hasOnlyKeys(value, (key) => OPERATORS.has(key)) && referencesIn(value).length === 0;
    const flaw = isFixed && flawedOperator(value);
    if (flaw) throw new Error(flaw.message);
  });
}

function isAbsence(expected: unknown): boolean {
  return at(expected, '$absent') === true;
}

/** Lists match by position and length. An object may have further members, unless it has to match `whole`. */
export function matches(expected: unknown, value: unknown, whole = false): boolean {
  if (hasOnlyKeys(expected, (key) => OPERATORS.has(key)))
    return Object.entries(expected).every(([name, operand]) => OPERATORS.get(name)?.holds(value, operand));
  if (Array.isArray(expected) && Array.isArray(value))
    return expected.length === value.length && expected.every((one, index) => matches(one, value[index], whole));
  if (!isObject(expected) || !isObject(value)) return isDeepStrictEqual(expected, value);
  if (whole && Object.keys(value).some((key) => !Object.hasOwn(expected, key))) return false;
  return Object.entries(expected).every(([key, one]) =>
    Object.hasOwn(value, key) ? matches(one, value[key], whole) : isAbsence(one),
  );
}

/** The first operator that is misspelt or has the wrong operand, and so would not test what its author meant. */
export function flawedOperator(expected: unknown): { path: JsonPath; message: string } | undefined {
  let flaw: ReturnType<typeof flawedOperator>;
  walk(expected, (value, path) => {
    if (!hasOnlyKeys(value, (key) => key.startsWith('$'))) return;
    for (const [name, operand] of Object.entries(value)) {
      const known = OPERATORS.get(name);
      if (known?.operand.safeParse(operand).success) continue;
      const message = known ? `${name} takes ${known.takes}.` : unknownWord('operator', name, [...OPERATORS.keys()]);
      flaw ??= { path: [...path, name], message };
    }
  });
  return flaw;
}

/** Says how a result misses the first expectation that it misses. One match among a query's values is enough. */
export function unmetExpectation(expectations: Record<string, unknown>, result: unknown): string | undefined {
  for (const [query, expected] of Object.entries(expectations)) {
    const values = select(query, result).map(({ value }) => value);
    if (isAbsence(expected) ? values.length > 0 : !values.some((value) => matches(expected, value, true)))
      return `Expected ${query} to be ${quoted(expected)}, and got ${values.map(quoted).join(', ') || 'nothing'}.`;
  }
  return undefined;
}
