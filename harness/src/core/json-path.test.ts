import { expect, test } from 'vitest';
import { isJsonPath, select } from './json-path.ts';

test.each([
  ['$.a-b', false],
  ['$..größe-1', false],
  ['$.a[?@.b-c == 1]', false],
  ["$['a.b-c']", true],
  ['$.a[-1]', true],
  ['$.a[?@.b<-1.5e-3]', true],
  ['$.a[?@.b == "\\".c-d"]', true],
])('whether %s is a JSONPath: %s', (query, valid) => {
  expect(isJsonPath(query)).toBe(valid);
});

test("a scenario's query may have a hyphen in a dotted name", () => {
  expect(select('$.content-type', { 'content-type': 'a' })).toEqual([{ value: 'a', path: ['content-type'] }]);
});
