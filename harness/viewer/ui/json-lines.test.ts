import { pointer, walk } from '@seamline/protocols/json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonLines, lineOf } from './json-lines.ts';

const joined = (lines) =>
  lines.map(({ key, value, comma }) => (key ? `${key}:` : '') + value + (comma ? ',' : '')).join('');

test('numbers and repeated members stay as they were written', () => {
  const text = '{"a":2.0,"a":12345678901234567890,"b":[1e3,{}]}';
  expect(joined(jsonLines(text))).toBe(text);
});

test('any document keeps its text, and each of its values has a line', () => {
  const property = fc.property(fc.jsonValue(), (value) => {
    const lines = jsonLines(JSON.stringify(value, null, 1));
    expect(joined(lines)).toBe(JSON.stringify(value));
    walk(value, (_, path) => expect(lineOf(lines, pointer(path))?.pointer).toBe(pointer(path)));
  });
  fc.assert(property, { seed: 1 });
});

test('a missing member is shown at the nearest value around it', () => {
  expect(lineOf(jsonLines('{"a":[{"b":1}]}'), '/a/0/c/d')).toMatchObject({ pointer: '/a/0', value: '{' });
});
