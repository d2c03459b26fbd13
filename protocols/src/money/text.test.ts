import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exponent } from './currency.ts';
import { findAmounts, readAmount } from './text.ts';

test.each([
  ['1.234,50 €', {}, 123_450],
  ['¥1,500', {}, 1500],
  ['¥1,500', { currency: 'CNY' }, 150_000],
  ['合計1,500円です', {}, 1500],
  ["CHF 1'234.50", {}, 123_450],
  ['Fr. 12.–', {}, 1200],
  ['1 234,5 zł', {}, 123_450],
  ['₹1,23,456.00', {}, 12_345_600],
  ['$1,250', {}, 125_000],
  ['-$5.00', {}, -500],
  ['KWD 1.250', {}, 1250],
  ['2 mugs for 12,90 EUR.', {}, 1290],
  ['1.500', { currency: 'EUR' }, 150_000],
  ['1500.00', { currency: 'JPY' }, 1500],
  ['12.5', { decimals: 3 }, 12_500],
  [1.005, { currency: 'KWD' }, 1005],
  [0.1 + 0.2, {}, 30],
])('%j with %j is %d minor units', (value, context, amount) => {
  expect(readAmount(value, context)).toBe(amount);
});

test.each(['1.500', '1,250 KWD', '€0.125', '$5 or $6', '12.03.2026', '1,23,4', 'free', null])(
  '%j is refused',
  (value) => {
    expect(readAmount(value)).toBeUndefined();
  },
);

test('each amount of a text is found with its own currency', () => {
  const found = findAmounts('2 EUR 5.00, then 3 € 4,50 € and $7 CAD for 10 Europeans in size 5 L');
  expect(found.map(({ text, amount, currencies }) => [text, amount, currencies.join()])).toEqual([
    ['2', 200, ''],
    ['EUR 5.00', 500, 'EUR'],
    ['3 €', 300, 'EUR'],
    ['4,50 €', 450, 'EUR'],
    ['$7 CAD', 700, 'CAD'],
    ['10', 1000, ''],
    ['5', 500, ''],
  ]);
});

test('an amount is read back from the notation of any locale', () => {
  const locale = fc.constantFrom('en-US', 'de-DE', 'de-CH', 'fr-FR', 'pl-PL', 'en-IN', 'ja-JP', 'pt-BR', 'sv-SE');
  const currency = fc.constantFrom('USD', 'EUR', 'JPY', 'CHF', 'PLN', 'INR');
  const property = fc.property(fc.nat(1e10), locale, currency, (amount, locale, currency) => {
    const text = (amount / 10 ** exponent(currency)).toLocaleString(locale, { style: 'currency', currency });
    expect(readAmount(`Total: ${text}.`, { currency })).toBe(amount);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['Totalt 2 599 kr.', 'SEK', 259_900],
  ['Totalt 498 kr.', 'NOK', 49_800],
  ['4 295:-', 'SEK', 429_500],
  ['Nå 499,-', 'NOK', 49_900],
  ['Rs. 1,250', 'PKR', 125_000],
  ['1.- Elige la talla', 'EUR', undefined],
  ['Size 2:-5 left', 'SEK', undefined],
])('%j is money in %s', (text, currency, amount) => {
  expect(findAmounts(text, { currency }).find(({ currencies }) => currencies.includes(currency))?.amount).toBe(amount);
});
