import { afterAll, beforeAll, expect, test } from 'vitest';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { merchantOf } from '../src/setup/merchant/merchant.ts';
import { startTestbed, type Testbed } from '../src/testbed/testbed.ts';

const extras = ['permalink', 'split-payments', 'payment-authentication'];
let testbed: Testbed;

beforeAll(async () => {
  testbed = await startTestbed({ catalogue: CATALOGUE, merchant: merchantOf({ merchant: { extras }, shop: {} }) });
});
afterAll(() => testbed.close());

async function call(path: string, body?: object) {
  const headers = { 'ucp-agent': `profile="${testbed.urls.assistant}/profile-2026-08-25.json"` };
  const init = { method: body ? 'POST' : 'GET', headers, body: JSON.stringify(body) };
  return (await fetch(`${testbed.urls.checkout}/ucp/checkout-sessions${path}`, init)).json();
}

async function pay(...cards: [type: string, token: string][]) {
  const method = {
    type: 'pickup',
    selected_destination_id: 'store-market',
    groups: [{ selected_option_id: 'counter' }],
  };
  const line_items = [{ item: { id: 'matcha-whisk' }, quantity: 2 }];
  const { id } = await call('', { line_items, buyer: { email: 'a@example.com' }, fulfillment: { methods: [method] } });
  const instruments = cards.map(([type, token]) => ({
    id: token,
    handler_id: 'mockpay',
    type,
    credential: { type: 'token', token },
  }));
  return call(`/${id}/complete`, { payment: { instruments } });
}

test('an extra that is misspelt is named', () => {
  expect(() => merchantOf({ merchant: { extras: ['loyality'] }, shop: {} })).toThrow(/merchant\.extras: .*"loyalty"/);
});

test('gift cards pay what they hold, in their order, and the card the rest', async () => {
  const { payment } = await pay(
    ['gift_card', 'mockpay_gift_300'],
    ['gift_card', 'mockpay_gift_0'],
    ['card', 'mockpay_approve'],
  );
  expect(payment.instruments.map(({ amount }) => amount)).toEqual([300, 0, 783]);
});

test.each([
  ['confirm', 'completed'],
  ['refuse', 'incomplete'],
])("without a browser, to %s the bank's challenge leaves the checkout %s", async (decision, status) => {
  let checkout = await pay(['card', 'mockpay_challenge']);
  for (const type of ['device_data_collection', 'three_ds_challenge']) {
    const [{ config }] = checkout.actions[`dev.ucp.common.payment.${type}`];
    await fetch(`${config.url}/result`, { method: 'POST', body: new URLSearchParams({ decision }) });
    checkout = await call(`/${checkout.id}`);
  }
  expect([checkout.status, checkout.actions]).toEqual([status, undefined]);
});

test.each([
  '',
  '/mug-gold:1',
  '/assam:9007199254740991',
  `/${Array(600).fill('assam:1')}`,
  '/assam:1?buyer/__proto__=x&context/eligibility=x',
  '/%ff:1?%=%',
])('the odd permalink %# is redirected to the shop', async (rest) => {
  const { status, headers } = await fetch(`${testbed.urls.checkout}/buy${rest}`, { redirect: 'manual' });
  expect([status, URL.parse(headers.get('location') ?? '')?.origin]).toEqual([303, testbed.urls.page]);
});
