import { isDeepStrictEqual } from 'node:util';
import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { quoted } from '../checks/check.ts';
import { select } from '../json-path.ts';
import { nearest, unknownWord } from '../spelling.ts';

const MATCHERS = ['$absent', '$contains'];

/** Throws for a key that is nearly a matcher. Any other, such as `$ref`, is a member that the result should have. */
export function checkMatcher(expected: unknown): void {
  const slip = Object.keys(objectAt(expected)).find(
    (key) => key.startsWith('$') && !MATCHERS.includes(key) && nearest(key, MATCHERS),
  );
  if (slip) throw new Error(unknownWord('matcher', slip, MATCHERS));
}

function isMet(expected: unknown, values: readonly unknown[]): boolean {
  const absent = at(expected, '$absent');
  if (typeof absent === 'boolean') return absent === (values.length === 0);
  const part = stringAt(expected, '$contains');
  return values.some((value) =>
    part === undefined ? isDeepStrictEqual(value, expected) : typeof value === 'string' && value.includes(part),
  );
}

/** Says how a result misses the first expectation that it misses. One match among a query's values is enough. */
export function unmetExpectation(expectations: Record<string, unknown>, result: unknown): string | undefined {
  for (const [query, expected] of Object.entries(expectations)) {
    const values = select(query, result).map(({ value }) => value);
    if (!isMet(expected, values))
      return `Expected ${query} to be ${quoted(expected)}, and got ${values.map(quoted).join(', ') || 'nothing'}.`;
  }
  return undefined;
}
