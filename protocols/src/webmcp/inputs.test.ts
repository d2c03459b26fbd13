import { expect, test } from 'vitest';
import { inputsFor } from './inputs.ts';

test('the plain input comes first, then a missing member, then the edges of each parameter and what lies beyond', () => {
  const schema = {
    properties: { item: { type: 'string', maxLength: 3 }, count: { type: 'integer', minimum: 1, maximum: 9 } },
    required: ['item'],
  };
  expect(inputsFor(schema, (name) => (name === 'item' ? 'mug' : undefined))).toEqual([
    { item: 'mug' },
    {},
    { item: '' },
    { item: 'mug', count: 1 },
    { item: 'xxx' },
    { item: { not: 'text' } },
    { item: 'mug', count: 9 },
    { item: 'mug', count: 0 },
    { item: 'mug', count: 'many' },
  ]);
});

test('a plain input skips a placeholder option, and follows formats and nesting', () => {
  const properties = {
    size: { enum: ['', 'small'] },
    day: { type: 'string', format: 'date' },
    lines: { type: 'array', items: { properties: { n: { type: 'number', exclusiveMinimum: 4 } }, required: ['n'] } },
  };
  expect(inputsFor({ properties, required: Object.keys(properties) }, () => undefined)[0]).toEqual({
    size: 'small',
    day: '2031-06-17',
    lines: [{ n: 5 }],
  });
});

test('a pattern is met where a usual text can, and never given a long one', () => {
  const schema = { properties: { from: { type: 'string', pattern: '^[A-Z]{3}$' } }, required: ['from'] };
  expect(inputsFor(schema, () => undefined)).toEqual([{ from: 'AAA' }, {}, { from: '?' }, { from: { not: 'text' } }]);
});

test('a tool without a schema gets one empty input', () => {
  expect(inputsFor(undefined, () => undefined)).toEqual([{}]);
});
