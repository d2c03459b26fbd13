import { businessClient } from '@seamline/protocols/ucp/client';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startSeamline } from '../src/api/index.ts';
import { createBrowserPool } from '../src/assistant/browser/pool.ts';
import { CONFIG_FORMAT } from '../src/core/config/format.ts';
import { discoverTargets } from '../src/discovery/discover.ts';
import { openNetwork } from '../src/net/network.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';
import { folderWith } from './cli.ts';
import { plan, played } from './plans.ts';
import { KORT } from './stand-ins/ironmonger.ts';
import { MCP_KINDS, mcpIronmonger } from './stand-ins/mcp-ironmonger.ts';
import { json, serve } from './stand-ins/serve.ts';
import { asks, STALL_CONFIG, stall } from './stand-ins/stall.ts';

const [MODERN, SESSIONS] = MCP_KINDS;
const PLATFORM = 'https://platform.example/profile.json';
const browser = createBrowserPool({});
afterAll(() => browser.close());

test.each(MCP_KINDS)('the purchase runs through our page and agent on a business that speaks %s', async (kind) => {
  const shop = await mcpIronmonger(kind);
  const config = CONFIG_FORMAT.parse({
    targets: { checkout: shop.url },
    headers: { [shop.url]: { 'X-API-Key': 'nyckel-9f3a77' } },
    shop: { payment: { approved: KORT } },
    allow: { orders: true },
  });
  const settings = { browser, timeoutMs: 30_000, args: [] };
  const target = await discoverTargets(config, { catalogue: CATALOGUE, ...settings });
  const run = await played(plan('purchase'), { ...settings, target });

  expect(run.steps.filter(({ status }) => status !== 'passed')).toEqual([]);
  // The ironmonger signs nothing, over any transport.
  expect(run.findings.map(({ check }) => check)).toEqual(['ucp/completion-signed']);
  expect(run.checks.find(({ id }) => id === 'ucp/mcp-structured-content').status).toBe('passed');
  expect([...shop.orders.values()].map(({ totals }) => totals.at(-1).amount)).toEqual([49_800]);
  const calls = shop.received().filter(({ method }) => method === 'tools/call');
  expect(calls.map(({ params }) => `profile="${params.arguments.meta['ucp-agent'].profile}"`)).toEqual(
    calls.map(({ headers }) => headers['ucp-agent']),
  );
});

function clientOf(url, options?) {
  const network = openNetwork(() => false, 30_000);
  onTestFinished(network.close);
  return businessClient(`${url}/.well-known/ucp`, network.send, options);
}

test("a session is opened without the buyer's token, and again once the server has ended it", async () => {
  const shop = await mcpIronmonger(SESSIONS);
  const business = clientOf(shop.url);
  const create = { operation: 'create_checkout', body: lines({ 'HAM-16': 1 }) };
  const { body } = await business.call(create, PLATFORM, { authorization: 'Bearer b' });
  shop.mcpSessions.clear();
  expect((await business.call({ operation: 'get_checkout', id: body.id }, PLATFORM)).body).toEqual(body);
  const opening = [['initialize'], ['notifications/initialized']];
  expect(shop.received().map(({ method, headers }) => [method, headers.authorization].filter(Boolean))).toEqual([
    ...[...opening, ['tools/call', 'Bearer b']],
    ...[['tools/call'], ...opening, ['tools/call']],
  ]);
});

test.each(['kassa-1', 'kassa å', ' kassa', 'a\r\nb: c', '=?base64?YQ==?='])(
  'a server that wants the id %j as a header too accepts it',
  async (id) => {
    const shop = await mcpIronmonger(MODERN);
    const { status, body } = await clientOf(shop.url).call({ operation: 'get_checkout', id }, PLATFORM);
    expect([status, body.messages[0].code]).toEqual([200, 'not_found']);
    expect(shop.received().at(-1).headers).toHaveProperty('mcp-param-kassa');
  },
);

test.each([MODERN, SESSIONS])('a failure that a server of %s sends with 200 is no success', async (kind) => {
  const shop = await mcpIronmonger(kind);
  expect(await clientOf(shop.url).call({ operation: 'get_cart', id: 'c' }, PLATFORM)).toEqual({
    status: 502,
    body: { content: expect.stringContaining('get_cart not found') },
  });
});

test.each([
  [undefined, '/ucp/checkout-sessions'],
  ['mcp', '/mcp'],
])('with the transport %s, our agent calls a business that offers both at %s', async (transport, path) => {
  const { testbed, a2a } = await bed({ transport });
  expect((await a2a('create_checkout', lines({ assam: 1 }))).body.status).toBe('incomplete');
  const call = testbed.trace().exchanges.findLast(({ from }) => from === 'agent');
  expect(call.request.url).toBe(testbed.urls.checkout + path);
});

/** The stall as a business of 2026-01-23 over MCP, whose completion fails as a tool of MCP's SDKs does. */
async function januaryStall() {
  const shop = await stall({ state: (body) => !body.buyer && asks('$.buyer') });
  const read = async (path, init?) =>
    json((await (await fetch(shop.url + path, init)).text()).replaceAll('2026-04-08', '2026-01-23'));
  const front = await serve(async ({ path, text }) => {
    if (path === '/.well-known/ucp') {
      const profile = await read(path);
      Object.assign(profile.ucp.services['dev.ucp.shopping'][0], { transport: 'mcp', endpoint: `${front.url}/mcp` });
      return [200, profile];
    }
    if (path !== '/mcp') return [404, {}];
    const { id, method, params } = json(text);
    const answer = (members) => [200, { jsonrpc: '2.0', id, ...members }];
    if (method !== 'tools/call') return answer({ error: { code: -32601, message: 'No such method' } });
    if (params.name === 'complete_checkout')
      return answer({ result: { isError: true, content: [{ type: 'text', text: 'An approval is required.' }] } });
    const { id: known, checkout } = params.arguments;
    const init = checkout && { method: known ? 'PUT' : 'POST', body: JSON.stringify(checkout) };
    return answer({
      result: { structuredContent: await read(`/api/checkout-sessions${known ? `/${known}` : ''}`, init) },
    });
  });
  return front;
}

test.each(['callCheckout', 'sendToAgent'])(
  "by %s, an update of January has its id beside the checkout, and a failed tool's reason is told",
  async (over) => {
    const shop = await januaryStall();
    const config = `${folderWith({ 'seamline.yaml': STALL_CONFIG })}/seamline.yaml`;
    const seamline = await startSeamline({ checkout: shop.url, config, allowOrders: true });
    onTestFinished(() => seamline.close());
    await seamline[over]('create_checkout', lines({ jam: 2 }));
    await expect(seamline[over]('complete_checkout')).rejects.toThrow('gave no result: An approval is required.');
    const updates = shop.requests
      .flatMap(({ text }) => json(text)?.params ?? [])
      .filter(({ name }) => name === 'update_checkout');
    expect(updates.map(({ arguments: given }) => [typeof given.id, given.checkout.id])).toEqual([
      ['string', undefined],
    ]);
    expect((await seamline.judge()).findings.filter(({ culprit }) => culprit !== 'checkout')).toEqual([]);
  },
);
