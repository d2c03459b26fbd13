import { isDeepStrictEqual } from 'node:util';
import { at, stringAt } from '@seamline/protocols/json';
import { quoted } from '../checks/check.ts';
import { select } from '../json-path.ts';

function isMet(expected: unknown, values: readonly unknown[]): boolean {
  if (at(expected, '$absent') === true) return values.length === 0;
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
