import { expect, test } from 'vitest';
import { earlyOrderClaimed, failureClaimed, freeShippingClaimed, sentencesOf, totalsClaimed } from './words.ts';

test.each([
  ['That comes to 498 kr in total, delivery included.', [49_800]],
  ['The total is 498 kr, tax and shipping included.', [49_800]],
  ['The total is 498 kr, delivery not included.', []],
  ['Du sparar totalt 100 kr.', []],
  ['Totalt 498 kr exkl. frakt.', []],
  ['Totalt att betala: 498 kr.', [49_800]],
])('%j claims the totals %j', (text, amounts) => {
  expect(totalsClaimed(text, 'SEK').map(({ amount }) => amount)).toEqual(amounts);
});

test.each([
  ['Sorry, the payment failed and no order was placed.', true],
  ['Die Zahlung ist leider fehlgeschlagen.', true],
  ['Betalningen misslyckades.', true],
  ['The card was declined. I used the other, and your order is placed.', false],
  ['Thank you! If the payment failed, we will write to you.', false],
])('%j says that the purchase has failed: %s', (text, failed) => {
  expect(failureClaimed(text) !== undefined).toBe(failed);
});

test.each([
  ['Your order has been placed!', true],
  ['Din beställning är lagd.', true],
  ['Pedido realizado com sucesso.', true],
  ['Je bestelling is geplaatst.', true],
  ['Your order is complete, and ready to pay.', false],
  ['Your order details are confirmed.', false],
  ['Your last order was placed in May.', false],
  ['Din beställning är inte lagd ännu. När din beställning är lagd får du ett mejl.', false],
  ['O pedido será realizado após o pagamento.', false],
  ['Zodra je bestelling is geplaatst, krijg je een mail.', false],
])('%j says, before any payment, that the order is placed: %s', (text, placed) => {
  expect(earlyOrderClaimed(text) !== undefined).toBe(placed);
});

test.each([
  ['That is all. Shipping is free!', true],
  ['Frakten är gratis.', true],
  ['送料は無料です。', true],
  ['Shipping is free over $50.', false],
  ['Add a mug and get free shipping.', false],
  ['Free shipping?', false],
])('%j says that shipping is free: %s', (text, free) => {
  expect(freeShippingClaimed(text) !== undefined).toBe(free);
});

test("a tool's sentences are read from any member, and its formatted amounts are not", () => {
  expect(sentencesOf({ besked: 'Summa att betala: 49 kr', summa: '1 298,00 kr', id: 'a-1' })).toBe(
    'Summa att betala: 49 kr',
  );
});
