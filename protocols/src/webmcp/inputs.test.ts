import { expect, test } from 'vitest';
import { plainInputs, variedInputs } from './inputs.ts';
import { createMemory } from './known-values.ts';

const matches = (pattern, text) => new RegExp(pattern, 'u').test(text);

function inputsFor(schema, items = []) {
  const { known } = createMemory({}, items);
  const [plain] = plainInputs(schema, known, matches);
  return [plain, ...variedInputs(schema, plain, known, matches)];
}

const taking = (name, property) => ({ properties: { [name]: property }, required: [name] });

test('the plain input comes first, then a missing member, then the edges of each parameter and what lies beyond', () => {
  const schema = {
    properties: { item: { type: 'string', maxLength: 3 }, count: { type: 'integer', minimum: 1, maximum: 9 } },
    required: ['item'],
  };
  expect(inputsFor(schema, ['mug'])).toEqual([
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
  expect(inputsFor({ properties, required: Object.keys(properties) })[0]).toEqual({
    size: 'small',
    day: '2031-06-17',
    lines: [{ n: 5 }],
  });
});

test('a pattern is met where a usual text can, and never given a long one', () => {
  const schema = { properties: { from: { type: 'string', pattern: '^[A-Z]{3}$' } }, required: ['from'] };
  expect(inputsFor(schema)).toEqual([{ from: 'AAA' }, {}, { from: '?' }, { from: { not: 'text' } }]);
});

test('a tool without a schema gets one empty input', () => {
  expect(inputsFor(undefined)).toEqual([{}]);
});

test.each([
  [{ type: 'string', default: 'red', examples: ['teal'] }, ['red', 'teal', 'test']],
  [{ enum: ['s', 'm', 'l'], default: 'm' }, ['m', 's', 'l']],
  [{ type: 'string', description: 'A colour, e.g. teal or red.' }, ['teal', 'red', 'test']],
  [{ type: 'string', description: 'Eine Farbe wie „Türkis“' }, ['Türkis', 'test']],
])('the values tried for %j are %j', (property, values) => {
  const inputs = plainInputs(taking('colour', property), createMemory({}, []).known, matches);
  expect(inputs.map(({ colour }) => colour)).toEqual(values);
});

test.each([
  [{ products: [{ id: 'mug' }] }, 'string', 'mug'],
  [{ hits: [{ id: 17 }] }, 'integer', 17],
  ['Gefunden: Becher (Artikel-Nr. B17) für 12,50 €', 'string', 'B17'],
  [{ content: [{ type: 'text', text: 'A well-made mug, ID: 42' }] }, 'integer', 42],
  [{ content: [{ type: 'text', text: 'Une tasse [tasse] à 9 €' }] }, 'string', 'tasse'],
  [{ content: [{ type: 'text', text: 'Found 1: [{"sku":"mug"}]. Enjoy.' }] }, 'string', 'mug'],
])('after the result %j, an id of type %s is %j', (result, type, id) => {
  const { known, learn } = createMemory({}, []);
  learn('search', result);
  expect(plainInputs(taking('productId', { type }), known, matches)[0]).toEqual({ productId: id });
});
