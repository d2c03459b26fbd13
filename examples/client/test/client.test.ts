import { type Seamline, startSeamline } from 'seamline';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Client, connect, type Outcome } from '../src/client.ts';

let seamline: Seamline;
let client: Client;

beforeEach(async () => {
  seamline = await startSeamline();
  const { profile, platformProfile } = seamline.urls;
  client = await connect(profile, { platformProfile, apiKey: 'outfitter-test-key', timeoutMs: 1000 });
});

afterEach(() => seamline.assertHeld('assistant').finally(seamline.close));

function buySocks(card = seamline.shop.payment.approved): Promise<Outcome> {
  const { buyer, address } = seamline.shop;
  return client.buy({ query: 'socks', quantity: 2, buyer, address, card });
}

test('buys from the catalogue, and sees the order ship', async () => {
  const { orderId, total } = (await buySocks()) as { orderId: string; total: number };
  // 2 × CHF 24.50, 8.1% of tax on that, and CHF 7.00 for the post.
  expect(total).toBe(5997);
  seamline.assertCalled('create_checkout', { with: { line_items: [{ item: { id: 'socks' }, quantity: 2 }] } });

  expect(await client.hasShipped(orderId)).toBe(false);
  await seamline.ship(orderId);
  expect(await client.hasShipped(orderId)).toBe(true);
});

test('reports a declined card, and does not try it again', async () => {
  expect(await buySocks(seamline.shop.payment.declined)).toEqual({ refused: expect.stringContaining('declined') });
  seamline.assertCalled('complete_checkout', { times: 1 });
});

test('retries a completion that times out', async () => {
  seamline.faultOn('delay-1200ms:checkout:complete_checkout');
  expect(await buySocks()).toHaveProperty('orderId');
  seamline.assertCalled('complete_checkout', { times: 2 });
});

test('retries a completion whose answer is lost', async () => {
  seamline.faultOn('lost-answer:checkout:complete_checkout');
  expect(await buySocks()).toHaveProperty('orderId');
  seamline.assertCalled('complete_checkout', { times: 2 });
});
