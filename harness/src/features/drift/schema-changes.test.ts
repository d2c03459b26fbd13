import { expect, test } from 'vitest';
import { schemaChanges } from './schema-changes.ts';

const object = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const said = (before, after) =>
  schemaChanges('in', before, after).map((one) => `${one.breaking ? '!' : '+'} ${one.subject} ${one.description}`);
const text = { type: 'string' };

test.each([
  [object({}), object({ a: text }, { required: ['a'] }), ['! in.a is new, and required']],
  [object({}), object({ a: text }), ['+ in.a is new, and optional']],
  [object({ a: text }), object({ a: text }, { required: ['a'] }), ['! in.a is now required']],
  [object({ a: text }), object({}), ['! in.a was removed']],
  [{ enum: ['s', 'm'] }, { enum: ['m', 'l'] }, ['! in no longer accepts "s"', '+ in now also accepts "l"']],
  [{ enum: ['s', 'm'] }, { anyOf: [{ const: 'm' }, { const: 's' }] }, []],
  [{ maximum: 99 }, { maximum: 10 }, ['! in changed its maximum from 99 to 10']],
  [{ minimum: 0 }, { exclusiveMinimum: 0 }, ['! in changed its minimum from 0 to 0 (exclusive)']],
  [{ type: 'integer', minimum: 1 }, { type: 'integer', exclusiveMinimum: 0 }, []],
  [{ type: 'integer' }, { type: 'number' }, ['+ in changed its type from integer to number']],
  [{ type: 'number' }, text, ['! in changed its type from number to string']],
  [text, { anyOf: [text, { type: 'null' }] }, ['+ in accepts another alternative']],
  [
    { type: 'array', items: text },
    { type: 'array', items: { ...text, maxLength: 3 } },
    ['! in[] changed its maxLength from none to 3'],
  ],
  [{ $ref: '#/$defs/a', $defs: { a: text } }, text, []],
  [object({ next: { $ref: '#' } }), object({ next: { $ref: '#' } }), []],
])('%j becoming %j', (before, after, expected) => {
  expect(said(before, after)).toEqual(expected);
});

const breaks = (before, after) => schemaChanges('in', before, after).some((one) => one.breaking);
const short = { ...text, maxLength: 3 };
const when = (test, outcome) =>
  Object.fromEntries([
    ['if', test],
    ['then', outcome],
  ]);
const variant = (kind, rest = {}) => object({ kind: { const: kind }, ...rest }, { required: ['kind'] });
const tree = (leaf) => ({ $ref: '#/$defs/t', $defs: { t: object({ leaf, kids: { items: { $ref: '#/$defs/t' } } }) } });

test.each<[string, (inner: object) => object]>([
  ['allOf and $ref', (a) => ({ allOf: [{ $ref: '#/$defs/a' }], $defs: { a } })],
  ['definitions with an escaped name', (a) => ({ $ref: '#/definitions/a~1b%20c', definitions: { 'a/b c': a } })],
  ['an anchor', (a) => ({ $ref: '#a', $defs: { a: { ...a, $anchor: 'a' } } })],
  ['an anchor of draft 7', (a) => ({ $ref: '#a', definitions: { a: { ...a, $id: '#a' } } })],
  ['a dynamic anchor', (a) => ({ items: { $dynamicRef: '#a' }, $defs: { a: { ...a, $dynamicAnchor: 'a' } } })],
  ['an $id', (a) => ({ $id: 'https://shop.example/in', $ref: 'a', $defs: { a: { ...a, $id: 'a' } } })],
  ['a URN', (a) => ({ $id: 'urn:shop:in', $ref: '#/$defs/a', $defs: { a } })],
  ['a cycle', tree],
  ['a tuple of draft 7', (a) => ({ items: [text, a] })],
  ['additionalItems', (a) => ({ items: [text], additionalItems: a })],
  ['unevaluatedItems', (a) => ({ prefixItems: [text], unevaluatedItems: a })],
  ['contains', (a) => ({ contains: a })],
  ['patternProperties', (a) => ({ patternProperties: { '^x': a }, additionalProperties: false })],
  ['propertyNames', (a) => ({ propertyNames: a })],
  ['unevaluatedProperties', (a) => ({ allOf: [object({ b: text })], unevaluatedProperties: a })],
  ['dependencies', (a) => ({ dependencies: { b: object({ a }) } })],
  ['a condition', (a) => when(variant('gift'), object({ a }))],
  ['two negations', (a) => ({ not: { not: a } })],
  ['a discriminated oneOf', (a) => ({ oneOf: [variant('card'), variant('gift', { a })] })],
])('behind %s, narrowing breaks, and widening or describing does not', (_, around) => {
  const verdicts = [
    [text, short],
    [short, text],
    [text, { ...text, description: 'A name' }],
  ].map(([before, after]) => breaks(around(before), around(after)));
  expect(verdicts).toEqual([true, false, false]);
});

test.each([
  [text, { ...text, formatMinimum: '2031-01-01' }],
  [{ $ref: 'https://shop.example/a.json' }, { $ref: 'https://shop.example/b.json' }],
  [
    { minimum: 0, exclusiveMinimum: false },
    { minimum: 0, exclusiveMinimum: true },
  ],
  [{ ...text, nullable: true }, text],
  [object({ a: text }), object({ a: text }, { unevaluatedProperties: false })],
  [object({}, { additionalProperties: text }), object({ a: short }, { additionalProperties: text })],
  [{ oneOf: [{ type: 'integer' }, text] }, { oneOf: [{ type: 'integer' }, text, { type: 'number' }] }],
  [{ default: 1 }, { default: 2 }],
])('%j becoming %j is breaking', (before, after) => expect(breaks(before, after)).toBe(true));

test.each([
  [{ type: ['string', 'null'] }, { anyOf: [text, { type: 'null' }] }],
  [{ anyOf: [text, { type: 'null' }] }, { ...text, nullable: true }],
  [{ enum: ['S', 'M'] }, { ...short, 'x-order': 1 }],
  [{ dependencies: { a: ['b', 'c'] } }, { dependentRequired: { a: ['b'] } }],
  [{ oneOf: [variant('card')] }, { oneOf: [variant('gift'), variant('card', { note: text })] }],
  [{ oneOf: [text, short] }, { anyOf: [text, short] }],
  [object({}, { additionalProperties: false }), object({ a: text }, { additionalProperties: false })],
  [object({}, { unevaluatedProperties: false }), object({ a: text }, { unevaluatedProperties: false })],
])('%j becoming %j is compatible', (before, after) => expect(breaks(before, after)).toBe(false));

test('a definition that 2^60 paths lead to is reported once for each reference to it', () => {
  const shared = (last) => {
    const next = (index) => ({ $ref: `#/$defs/${index + 1}` });
    const levels = Array.from({ length: 60 }, (_, index) => object({ a: next(index), b: next(index) }));
    return { $ref: '#/$defs/0', $defs: { ...[...levels, last] } };
  };
  expect(said(shared(text), shared(short))).toEqual(
    ['a', 'b'].map((last) => `! in${'.a'.repeat(59)}.${last} changed its maxLength from none to 3`),
  );
});

test('too many combinations of alternatives are breaking, unless only their annotations have changed', () => {
  const wide = (last) => ({
    allOf: [...Array.from({ length: 40 }, () => ({ anyOf: [{ ...text }, { ...short }] })), last],
  });
  expect(said(wide(text), wide(short))).toEqual(['! in has changed, and is too intricate to be shown compatible']);
  expect(said(wide(text), wide({ ...text, title: 'Name' }))).toEqual([]);
});
