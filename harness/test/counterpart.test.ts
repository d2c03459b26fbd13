import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { startSeamline } from '../src/api/index.ts';
import { lines, sendJson } from './bed.ts';
import { seamline as cli, folderWith } from './cli.ts';

const KEY = 'key-of-a-partner-1';

/** A testbed, and a client of the test's own. */
async function started(options?) {
  const seamline = await startSeamline(options);
  onTestFinished(seamline.close);
  const { ucp } = await (await fetch(seamline.urls.profile)).json();
  const { endpoint } = ucp.services['dev.ucp.shopping'].find(({ transport }) => transport === 'rest');
  const agent = { 'ucp-agent': `profile="${seamline.urls.platformProfile}"` };
  const post = (path, body, more = {}) =>
    sendJson(endpoint + path, body, { ...agent, 'request-id': randomUUID(), 'idempotency-key': randomUUID(), ...more });
  return { seamline, post, create: (items = { assam: 1 }, more?) => post('/checkout-sessions', lines(items), more) };
}

test.each([
  [{ curency: 'EUR' }, 'options.curency: Unknown key "curency". Did you mean "currency"?'],
  [{ currency: 'chf' }, '"chf" is no ISO 4217 code in capitals'],
  [{ products: [] }, 'Did you mean "merchant: { catalog }"?'],
  [{ merchant: { apiKey: 'k' } }, 'options.merchant.apiKey: Unknown key "apiKey". Did you mean "apiKeys"?'],
  [{ merchant: { tax: 190 } }, 'options.merchant.tax'],
  [{ merchant: { catalog: [{ id: 'a', price: '1 EUR' }] } }, 'merchant.catalog, product 1: title is missing.'],
  [{ currency: 'USD', merchant: { catalog: [{ id: 'a', title: 'A', price: '1 EUR' }] } }, 'cannot mix currencies'],
  [{ faults: 'delay' }, 'options.faults: "faults" should be a list.'],
  [{ timeout: -1 }, 'options.timeout'],
])('the options %j are refused at once', async (options, message) => {
  await expect(startSeamline(options)).rejects.toThrow(message);
});

test('the sample goods are sold in any currency', async () => {
  const { body } = await (await started({ currency: 'CHF' })).create();
  expect([body.currency, body.totals.at(-1).amount]).toEqual(['CHF', 799]);
});

test("a team's products are found, paged and sold to the holder of a key, which no message shows", async () => {
  const catalog = Array.from({ length: 1000 }, (_, n) => ({
    id: `p/${n}`,
    title: `Bolt M${n}`,
    price: `${n}.125 BHD`,
  }));
  const { seamline, post, create } = await started({ merchant: { catalog, apiKeys: [KEY] } });
  const first = (await post('/catalog/search', { query: 'bolts m99' }, { 'x-api-key': KEY })).body;
  const second = (
    await post('/catalog/search', { query: 'bolts m99', pagination: first.pagination }, { 'x-api-key': KEY })
  ).body;
  expect([first.pagination.total_count, first.products[0].id, second.products.map(({ id }) => id)]).toEqual([
    11,
    'p/99',
    ['p/999'],
  ]);
  expect((await create({ 'p/7': 2 }, { 'x-api-key': KEY })).body.totals.at(-1).amount).toBe(14_250);
  expect((await create({ 'p/7': 2 }, { 'x-api-key': 'another' })).status).toBe(401);
  expect((await create({ 'p/7': 2 })).status).toBe(401);
  expect(() => seamline.assertCalled('get_order', { with: { key: KEY } })).not.toThrow(KEY);
  await expect(seamline.play('money/yen-order')).rejects.toThrow('It is written for the sample goods');
});

test('a fault acts from when it is switched on until it is switched off, and a delay is waited for', async () => {
  const { seamline, create } = await started();
  const statuses = [(await create()).status];
  for (const last of [() => seamline.faultOn('http-503:checkout:create_checkout:2'), () => seamline.faultOff()]) {
    seamline.faultOn('http-503:checkout:create_checkout:2');
    statuses.push((await create()).status);
    last();
    statuses.push((await create()).status);
  }
  expect(statuses).toEqual([201, 503, 503, 503, 201]);
  expect(() => seamline.faultOff('reset')).toThrow('It was never on.');

  seamline.faultOn({ id: 'slow', rules: [{ on: { operation: 'create_checkout' }, network: 'delay', delayMs: 150 }] });
  const began = performance.now();
  await create();
  expect(performance.now() - began).toBeGreaterThan(145);
  seamline.faultOn('reset');
  await expect(seamline.assertHeld('checkout')).rejects.toThrow('The fault reset never took effect');
});

test('the clock expires a checkout, and the merchant ships and refunds an order', async () => {
  const { seamline, create } = await started();
  const { id } = (await create()).body;
  await seamline.advanceClock('2d');
  expect((await seamline.callCheckout('get_checkout', undefined, { id })).status).toBe('canceled');

  await seamline.play('journeys/rest-alone');
  await seamline.ship(undefined, [{ id: 'li_1', quantity: 1 }]);
  expect(seamline.calls('order_webhook').at(-1).body.line_items[0].status).toBe('partial');
  await seamline.refund();
  seamline.assertCalled('order_webhook', { times: 1, with: { adjustments: [{ type: 'refund' }] } });
});

test('a verdict on one party leaves out the findings of the others, and is no pass for an absent one', async () => {
  const { seamline } = await started({ faults: ['quantity-changed'] });
  await seamline.sendToAgent('create_checkout', lines({ assam: 1 }));
  expect((await seamline.judge('checkout')).findings).toEqual([]);
  await seamline.assertHeld('checkout');
  await expect(seamline.assertHeld('agent')).rejects.toThrow(
    '✗ handoff/items-preserved   agent → checkout   culprit: agent',
  );
  await expect(seamline.assertHeld('page')).rejects.toThrow('Nothing of the page was judged');
  await expect(seamline.assertHeld('asistant')).rejects.toThrow('Did you mean "assistant"?');
});

test('assertCalled lists the calls that were made, and takes no misspelt name for an absent call', async () => {
  const { seamline, create } = await started();
  await create({ assam: 2 });
  seamline.assertCalled('create_checkout', { status: 201, with: { line_items: [{ quantity: { $gt: 1 } }] } });
  seamline.assertCalled('complete_checkout', { times: 0 });
  expect(() => seamline.assertCalled('complete_chekout', { times: 0 })).toThrow('Did you mean "complete_checkout"?');
  expect(() => seamline.assertCalled('create_checkout', { time: 0 })).toThrow('Did you mean "times"?');
  expect(() => seamline.assertCalled('create_checkout', { headers: { 'X-API-Key': KEY } })).toThrow(
    /^Expected a call of create_checkout, and 0 matched. The calls that were made:\n(.*\n)*.*assistant → checkout +create_checkout +201 +its header x-api-key is missing/,
  );
});

test("a bundled journey buys from the config's feed, and a scenario of the sample goods keeps them", async () => {
  const folder = folderWith({
    'seamline.yaml': 'merchant: { catalog: feed.tsv, tax: { IS: 24 } }',
    'feed.tsv': 'id\ttitle\tprice\nð/1 #?\t<img src=x> Lopapeysa & Co\t24.900 ISK\n',
  });
  const { code, stdout } = await cli(['run', 'purchase', 'business/pickup', 'money/yen-order', '--json'], folder);
  expect(JSON.parse(stdout).runs.map(({ ok, untested }) => [ok, untested])).toEqual(Array(3).fill([true, undefined]));
  expect([code, stdout.includes('Lopapeysa'), stdout.includes('ISK')]).toEqual([0, true, true]);
});
