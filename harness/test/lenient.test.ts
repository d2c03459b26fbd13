import { expect, test } from 'vitest';
import { bed, lines, sendJson } from './bed.ts';
import { serve } from './stand-ins/serve.ts';

/** A client that signs nothing, and whose profile has no services or handlers and lists only orders. */
async function sloppyClient(lenient) {
  const { testbed, judged } = await bed({ lenient });
  const profile = {
    ucp: { version: '2026-04-08', capabilities: { 'dev.ucp.shopping.order': [{ version: '2026-04-08' }] } },
  };
  const host = await serve(() => [200, profile]);
  const agent = `profile="${host.url}/profile"`;
  function call(method, path, body?, headers = {}) {
    const url = new URL(path.startsWith('http') ? path : `/ucp${path}`, testbed.urls.checkout);
    return sendJson(url, body, { 'ucp-agent': agent, ...headers }, method);
  }
  return { testbed, judged, call, agent };
}

test('by default, a client with an invalid profile is refused', async () => {
  const { call } = await sloppyClient(undefined);
  const { status, body } = await call('POST', '/checkout-sessions', lines({ assam: 1 }));
  expect([status, body.code]).toEqual([422, 'profile_malformed']);
  expect((await call('POST', '/testing/simulate-shipping/x')).status).toBe(404);
});

test('the lenient business serves that client as it expects, and the finding against it remains', async () => {
  const { call, testbed, judged, agent } = await sloppyClient(true);
  const basket = lines({ assam: 1 });
  const path = `/checkout-sessions/${(await call('POST', '/checkout-sessions', basket)).body.id}`;
  const pay = (card) => call('POST', `${path}/complete`, { payment: { instruments: [testbed.shop.payment[card]] } });
  expect((await pay('approved')).status).toBe(400);

  const groups = [{ id: 'parcel', selected_option_id: 'standard' }];
  const method = { type: 'shipping', line_item_ids: ['li_1'], destinations: [{ address_country: 'US' }], groups };
  await call('PUT', path, { ...basket, fulfillment: { methods: [method] } });
  expect((await pay('declined')).status).toBe(402);
  const { id } = (await pay('approved')).body.order;
  expect((await call('POST', `${path}/cancel`)).status).toBe(409);

  const ship = (secret) => call('POST', `/testing/simulate-shipping/${id}`, undefined, { 'simulation-secret': secret });
  expect([(await ship('wrong')).status, (await ship('seamline')).status]).toEqual([403, 200]);
  const { body: order } = await call('GET', `/orders/${id}`);
  expect(order.line_items[0].status).toBe('fulfilled');
  const adjustments = [{ id: 'a1', type: 'refund', status: 'pending', occurred_at: '2027-01-01T00:00:00Z' }];
  const atOrigin = `${testbed.urls.checkout}/orders/${id}`;
  expect((await call('PUT', `/orders/${id}`, { ...order, adjustments })).body).toEqual({ ...order, adjustments });
  expect((await call('PUT', atOrigin, { ...order, adjustments: 'none' })).status).toBe(422);
  expect((await call('GET', atOrigin)).body.adjustments).toEqual(adjustments);
  expect((await call('POST', `${testbed.urls.checkout}/testing/simulate-shipping/${id}`)).status).toBe(403);
  expect((await call('GET', path, undefined, { 'ucp-agent': `${agent}; version="2099-01-01"` })).status).toBe(422);

  const { findings } = await judged();
  expect(findings).toContainEqual(expect.objectContaining({ check: 'ucp/profile-schema', culprit: 'assistant' }));
});

test.each([
  [true, [201, '2026-08-25']],
  [undefined, [400, undefined]],
])('with lenient %s, a client that names a release and no profile gets %j', async (lenient, expected) => {
  const { call } = await sloppyClient(lenient);
  const headers = { 'ucp-agent': 'profile="..."; version="2026-08-25"' };
  const { status, body } = await call('POST', '/checkout-sessions', lines({ assam: 1 }), headers);
  expect([status, body.ucp?.version]).toEqual(expected);
});

test('the agent answers JSON-RPC with a slash after its URL too', async () => {
  const { testbed } = await bed();
  const call = { jsonrpc: '2.0', id: 1, method: 'GetTask', params: { id: 'unknown' } };
  const { body } = await sendJson(`${testbed.urls.agent}/a2a/`, call, { 'a2a-version': '1.0' });
  expect(body.error.code).toBe(-32001);
});
