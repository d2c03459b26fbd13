import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isOpenAt, metresBetween } from './locations.ts';
import { itemToken, linkedItems, namesSecret, safePath } from './permalink.ts';
import { fitsCombination } from './split-payments.ts';

test('instruments fit a combination exactly if some assignment to its groups does', () => {
  const type = fc.constantFrom('card', 'gift', 'points');
  const group = fc
    .tuple(fc.uniqueArray(type, { minLength: 1 }), fc.nat(2), fc.nat(2))
    .map(([types, min, more]) => ({ types, min, max: min + more }));
  const tried = ([first, ...rest], groups, counts) =>
    first === undefined
      ? groups.every(({ min, max }, i) => min <= counts[i] && counts[i] <= max)
      : groups.some(({ types }, i) => types.includes(first) && tried(rest, groups, counts.with(i, counts[i] + 1)));
  fc.assert(
    fc.property(fc.array(type, { maxLength: 5 }), fc.array(group, { maxLength: 3 }), (types, groups) => {
      expect(fitsCombination(types, groups)).toBe(tried(types, groups, [0, 0, 0]));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('any id without control characters survives a link', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (id) => {
      expect(linkedItems(`${itemToken(id)}:2`)).toMatchObject([{ id, quantity: 2 }]);
    }),
    { seed: 1 },
  );
});

test.each(['~YQ=:1', '~YR:1', '~_w:1', '~YQpi:1', '~:1', 'a%2Fb:1', 'a:01', 'a:0', 'a'])('%s is malformed', (path) => {
  const [{ id, quantity }] = linkedItems(path);
  expect(id === undefined || quantity === undefined).toBe(true);
});

test.each([
  ['/a/../b?c=d', '/b?c=d'],
  ['/thé', '/th%C3%A9'],
  ['//other.example', undefined],
  ['/\\other.example', undefined],
  ['https://other.example', undefined],
  ['/a b', undefined],
  ['/a\r\nb', undefined],
  ['a', undefined],
])('continue_to %j gives %j', (value, path) => {
  expect(safePath(value)).toBe(path);
});

test.each([
  ['access_token', true],
  ['/payment/instruments/0/credential/token', true],
  ['ap2/checkout_mandate', true],
  ['apiKey', true],
  ['discounts/codes/0', false],
  ['utm_source', false],
  ['tokenizer', false],
])('whether %s names a secret: %s', (name, secret) => {
  expect(namesSecret(name)).toBe(secret);
});

test('a degree of the equator has its length on WGS 84, also across the 180th meridian', () => {
  const metres = metresBetween({ latitude: 0, longitude: 179.5 }, { latitude: 0, longitude: -179.5 });
  expect(metres).toBeCloseTo((6_378_137 * Math.PI) / 180, 6);
});

test.each([
  ['2026-05-18T13:00:00Z', true],
  ['2026-05-18T12:59:59Z', false],
  ['2026-05-18T21:00:00Z', false],
  ['2026-01-19T13:00:00Z', false],
  ['2026-05-23T05:30:00Z', true],
  ['2026-05-30T05:30:00Z', false],
  ['2026-05-25T03:59:30Z', true],
])('whether a store in New York is open at %s: %s', (instant, open) => {
  const hours = [
    { day: 'monday', opens: '09:00', closes: '17:00' },
    { day: 'friday', opens: '20:00', closes: '02:00' },
    { day: 'sunday', opens: '00:00', closes: '23:59' },
  ];
  const exception_hours = [{ valid_from: '2026-05-30', valid_through: '2026-05-30' }];
  expect(isOpenAt({ timezone: 'America/New_York', hours, exception_hours }, Date.parse(instant))).toBe(open);
});
