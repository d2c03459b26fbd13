import { expect, test } from 'vitest';
import { money } from './money.ts';

const placeIn = (body, ...path) => ({
  exchange: { kind: 'http', response: { headers: {}, body: JSON.stringify(body) } },
  side: 'response',
  path,
});

test('an amount is in the currency that is stated nearest to it', () => {
  const body = { currency: 'USD', totals: [{ amount: 1083 }], price: { amount: 750, currency: 'JPY' } };
  expect(money(placeIn(body, 'totals', 0, 'amount'), 1083)).toBe('$10.83');
  expect(money(placeIn(body, 'price', 'amount'), 750)).toBe('¥750');
});

test('an amount that money notation would round, or that has no currency, stays in minor units', () => {
  expect(money(placeIn({ currency: 'USD' }), 10.5)).toBe('10.5 minor units');
  expect(money(placeIn({}), 500)).toBe('500 minor units');
});
