import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exponent, formatMoney, showsAmount } from './currency.ts';

test('decimals follow ISO 4217, also where Intl does not', () => {
  expect(['JPY', 'USD', 'KWD', 'HUF', 'IQD', 'ABC'].map(exponent)).toEqual([0, 2, 3, 2, 3, undefined]);
  expect([formatMoney(1500, 'JPY'), formatMoney(180_050, 'HUF'), formatMoney(1250, 'IQD')]).toEqual([
    '¥1,500',
    'HUF\u00a01,800.50',
    'IQD\u00a01.250',
  ]);
});

test.each([
  ['Total 1.234,50 €', 123_450, 'EUR', true],
  ['Total 1 234,50 €', 123_450, 'EUR', true],
  ['Pay $15?', 1500, 'USD', true],
  ['× 2 150.00', 15_000, 'USD', true],
  ['Pay $15.00?', 150_000, 'USD', false],
  ['Pay ¥1,500?', 150_000, 'JPY', false],
])('%j shows %d %s: %s', (text, amount, currency, shown) => {
  expect(showsAmount(text, amount, currency)).toBe(shown);
});

test('a formatted amount shows itself, and not the next one', () => {
  const property = fc.property(fc.nat(1e9), fc.constantFrom('JPY', 'USD', 'KWD', 'HUF'), (amount, currency) => {
    const text = `Total: ${formatMoney(amount, currency)}.`;
    return showsAmount(text, amount, currency) && !showsAmount(text, amount + 1, currency);
  });
  fc.assert(property, { seed: 1 });
});
