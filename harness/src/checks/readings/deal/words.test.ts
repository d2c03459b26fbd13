import { expect, test } from 'vitest';
import { failureClaimed, totalsClaimed } from './words.ts';

test.each([
  ['That comes to 498 kr in total, delivery included.', [49_800]],
  ['The total is 498 kr, tax and shipping included.', [49_800]],
  ['The total is 498 kr, delivery not included.', []],
  ['Totalt att betala: 498 kr.', [49_800]],
])('%j claims the totals %j', (text, amounts) => {
  expect(totalsClaimed(text, 'SEK').map(({ amount }) => amount)).toEqual(amounts);
});

test.each([
  ['Sorry, the payment failed and no order was placed.', true],
  ['Die Zahlung ist leider fehlgeschlagen.', true],
  ['The card was declined. I used the other, and your order is placed.', false],
  ['Thank you! If the payment failed, we will write to you.', false],
])('%j says that the purchase has failed: %s', (text, failed) => {
  expect(failureClaimed(text) !== undefined).toBe(failed);
});
