import { expect, test } from 'vitest';
import { UsageError } from '../../core/errors.ts';
import { mappedCall, mappedResult } from './mapping.ts';

const targetWith = (mapping) => ({
  page: {},
  shop: {},
  config: { tools: { add_to_cart: { tool: 'korb', ...mapping } } },
});
const read = (result, output) => mappedResult('add_to_cart', output, targetWith({ result }));
const said = (text) => ({ content: [{ type: 'text', text }] });

test.each([(pattern) => pattern, (pattern) => ({ $match: pattern })])('sentences become lines and totals', (each) => {
  const result = {
    currency: 'EUR',
    line_items: {
      $each: each('(?<n>\\d+) × (?<sku>\\S+) zu (?<price>.+?) €'),
      item: { id: '$.sku', price: { $major: '$.price' } },
      quantity: '$.n',
    },
    totals: [
      { type: 'total', amount: { $major: { $match: 'Summe: (.+?) €' } } },
      { $optional: { type: 'tax', amount: { $major: { $match: 'MwSt: (.+?) €' } } } },
    ],
  };
  expect(read(result, said('2 × A-1 zu 1.200 €\n1 × B-2 zu 4,50 €\nSumme: 2.404,50\u00a0€'))).toEqual({
    currency: 'EUR',
    line_items: [
      { item: { id: 'A-1', price: 120_000 }, quantity: 2 },
      { item: { id: 'B-2', price: 450 }, quantity: 1 },
    ],
    totals: [{ type: 'total', amount: 240_450 }],
  });
});

test('$in picks the text, the currency gives the decimals, and an empty list is read', () => {
  const result = {
    currency: '$.ccy',
    order_id: { $match: '#(\\d+)', $in: '$.b' },
    sum: { $major: '$.sum' },
    line_items: { $each: '$.rows[*]' },
  };
  const output = { ccy: 'JPY', a: '#1', b: '#2', sum: 1500, rows: [] };
  expect(read(result, output)).toEqual({ currency: 'JPY', order_id: '2', sum: 1500, line_items: [] });
});

test("decimals wins over the currency's", () => {
  const result = { currency: 'JPY', sum: { $major: '$.sum', decimals: 2 } };
  expect(read(result, { sum: 15 })).toEqual({ currency: 'JPY', sum: 1500 });
});

test.each([
  [{ currency: '$.ccy' }, 'tools.add_to_cart.result.currency: the path $.ccy selects nothing.'],
  [{ line_items: { $each: '$.rows[*]' } }, 'result.line_items: the path $.rows[*] selects nothing.'],
  [
    { totals: [{ amount: { $match: 'Total (.+)' } }] },
    'result.totals.0.amount: the pattern /Total (.+)/ matches nothing.',
  ],
  [{ sum: { $major: { $match: 'Summe (.+)' } } }, 'result.sum: "1.500" is not one amount'],
  [{ sum: { $match: '.+', $in: 'note' } }, 'result.sum.$in: "note" has to be a path, such as $.note.'],
  [{ sum: { $major: 15, decimals: 'two' } }, 'result.sum.decimals: "two" has to be a number from 0 to 9.'],
  [{ sum: { $match: '(' } }, 'result.sum: it is malformed'],
])("%j is the config's mistake", (result, message) => {
  for (const expected of [UsageError, message, 'The tool returned "Summe 1.500"'])
    expect(() => read(result, 'Summe 1.500')).toThrow(expected);
});

test('an input that the step does not give names its key', () => {
  const target = targetWith({ with: { sku: `\${with.article}` } });
  expect(() => mappedCall('add_to_cart', { item: 'a' }, target)).toThrow(
    /^tools\.add_to_cart\.with in the config gives nothing\..*article.*The step gave \{"quantity":1,"item":"a"\}/,
  );
});
