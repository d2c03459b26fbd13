import fc from 'fast-check';
import { expect, test } from 'vitest';
import { declaredSchema } from '../checks/declared-schema.ts';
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

test('without a breaking change, every value that was accepted still is', async () => {
  const small = fc.integer({ min: 0, max: 3 });
  const type = fc.constantFrom('integer', 'number', 'string');
  const schema = fc.record(
    {
      type,
      minimum: small,
      exclusiveMaximum: small,
      maxLength: small,
      multipleOf: fc.constantFrom(0.5, 1, 2),
      enum: fc.subarray([0, 1, 'a'], { minLength: 1 }),
    },
    { requiredKeys: [] },
  );
  const values = [-1, 0, 0.5, 1, 1.25, 2, 2.5, 3, 4, '', 'a', 'abcd', null, true];
  const property = fc.asyncProperty(schema, schema, async (before, change) => {
    const after = { ...before, ...change };
    if (schemaChanges('in', before, after).some(({ breaking }) => breaking)) return;
    const [old, now] = await Promise.all([before, after].map((one) => declaredSchema({ ...one })));
    expect(values.filter((value) => old.validate(value) && !now.validate(value))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
