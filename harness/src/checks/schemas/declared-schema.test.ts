import { plainInputs } from '@seamline/protocols/webmcp/inputs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { declaredSchema } from './declared-schema.ts';

async function judged(schema, value) {
  const compiled = await declaredSchema(schema);
  return 'flaw' in compiled ? { valid: undefined, ...compiled } : compiled.judge(value);
}

const EMAIL = '^([a-zA-Z0-9]+[._-]?)+@[a-z]+\\.[a-z]+$';

test('a pattern that would backtrack for ages gets its verdict, on values and on names', async () => {
  const long = 'x'.repeat(1000);
  expect(await judged({ pattern: EMAIL }, long)).toMatchObject({ valid: false, error: { keyword: 'pattern' } });
  expect(await judged({ pattern: EMAIL }, `${long}@shop.example`)).toEqual({ valid: true });
  expect(await judged({ patternProperties: { [EMAIL]: false } }, { [long]: 1 })).toEqual({ valid: true });
});

test.each([
  '^(?!\\.)(?!.*\\.\\.)[a.]*a@[a-z]+$',
  '^(?=.*[(|)])(?=.*\\d|a)\\S{2,4}$',
  '^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$',
  '(?<!a)\\p{L}\\s.',
])('%s means what it does in JavaScript', async (pattern) => {
  const text = fc.string({ unit: fc.constantFrom(...'aaa..@1(-é\u00a0\r'), maxLength: 5 });
  const texts = ['a@a', ...fc.sample(text, { seed: 1, numRuns: 1000 })];
  const verdicts = await Promise.all(texts.map(async (one) => (await judged({ pattern }, one)).valid));
  expect(verdicts).toEqual(texts.map((one) => new RegExp(pattern, 'u').test(one)));
  expect(new Set(verdicts).size).toBe(2);
});

test.each(['^(a+)\\1$', '^(?=a)b|c'])('%s leaves untested only the values that reach it', async (pattern) => {
  const schema = { properties: { code: { pattern }, size: { type: 'integer' } } };
  expect(await judged(schema, { code: 'aa' })).toEqual({ untested: expect.stringContaining('in linear time') });
  expect([(await judged(schema, { size: 1 })).valid, (await judged(schema, { size: '' })).valid]).toEqual([
    true,
    false,
  ]);
});

test('inputs are generated for a pattern that backtracks even on a short text', async () => {
  const pattern = `^${'(.*)*'.repeat(12)}@example\\.com$`;
  const schema = { properties: { to: { type: 'string', pattern } }, required: ['to'] };
  const { matches } = Object(await declaredSchema(schema));
  expect(plainInputs(schema, () => ({ named: [], ids: [] }), matches)[0]).toEqual({ to: 'buyer@example.com' });
});

test('what is no pattern at all is a flaw of the schema', async () => {
  expect(await judged({ pattern: '(' }, '')).toMatchObject({ flaw: expect.stringContaining('Unterminated group') });
});

test.each(['allOf', 'anyOf', 'oneOf'])(
  '2^60 paths through shared references under %s are cut short',
  async (keyword) => {
    const levels = Array.from({ length: 60 }, (_, index) => ({
      [keyword]: Array(2).fill({ $ref: `#/$defs/${index + 1}` }),
    }));
    const schema = { $ref: '#/$defs/0', $defs: { ...[...levels, { type: keyword === 'allOf' ? 'string' : 'null' }] } };
    expect(await judged(schema, 'a')).toEqual({ untested: 'it takes too many steps' });
  },
);

test('a schema that refers to itself for the same value is untested', async () => {
  expect(await judged({ allOf: [{ $ref: '#' }] }, {})).toEqual({ untested: 'its references lead in a circle' });
});

test('repeated items are found in a long list, whatever the order of their members', async () => {
  const items = Array.from({ length: 30_000 }, (_, a) => ({ a, b: 0 }));
  expect(await judged({ uniqueItems: true }, items)).toEqual({ valid: true });
  expect(await judged({ uniqueItems: true }, [...items, { b: 0, a: 7 }])).toMatchObject({
    error: { message: 'must NOT have duplicate items' },
  });
});
