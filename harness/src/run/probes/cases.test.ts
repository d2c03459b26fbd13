import fc from 'fast-check';
import { expect, test } from 'vitest';
import { casesOf } from './cases.ts';

test('the shares of a step try each case once, under the number that it has in the whole', () => {
  const property = fc.property(fc.array(fc.nat()), fc.integer({ min: 2, max: 8 }), (all, of) => {
    const tried = Array.from({ length: of }, (_, index) => {
      const cases = { count: 0, current: [] };
      const mine = casesOf(all, { testbed: { tap: { cases } }, share: { index, of } });
      return Array.from(mine, (one) => [cases.current[0], one]);
    });
    expect(tried.flat()).toEqual(all.map((one, place) => [place + 1, one]));
    expect(Math.max(...tried.map(({ length }) => length))).toBe(Math.ceil(all.length / of));
  });
  fc.assert(property, { seed: 1 });
});
