import { expect, test } from 'vitest';
import { totalsGap } from '../totals.ts';

function checkout(version: string, amounts: Record<string, number>) {
  return { ucp: { version }, totals: Object.entries(amounts).map(([type, amount]) => ({ type, amount })) };
}

test('January takes a positive discount off the total', () => {
  expect(totalsGap(checkout('2026-01-23', { subtotal: 4000, discount: 400, total: 3600 }))).toBeUndefined();
  expect(totalsGap(checkout('2026-01-11', { subtotal: 4000, discount: 400, total: 4400 }))).toEqual({
    index: 2,
    stated: 4400,
    sum: 3600,
  });
});

test("January's subtotal may stand before or after the discounts on items", () => {
  expect(totalsGap(checkout('2026-01-23', { subtotal: 4000, items_discount: 800, total: 3200 }))).toBeUndefined();
  expect(totalsGap(checkout('2026-01-23', { subtotal: 3200, items_discount: 800, total: 3200 }))).toBeUndefined();
});

test('a later release adds a positive discount to the total', () => {
  expect(totalsGap(checkout('2026-04-08', { subtotal: 4000, discount: 400, total: 3600 }))).toEqual({
    index: 2,
    stated: 3600,
    sum: 4400,
  });
});
