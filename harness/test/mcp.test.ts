import { expect, test } from 'vitest';
import { amounts, bed, lines, sendJson } from './bed.ts';
import { MCP_VERSIONS, officialClient } from './mcp-clients.ts';
import { faultOf } from './plans.ts';

test.each(MCP_VERSIONS)('the official client of %s buys, and nothing is held against the business', async (version) => {
  const { testbed, judged } = await bed();
  const client = await officialClient(version, `${testbed.urls.checkout}/mcp`);
  const call = async (name, given) => {
    const meta = { 'ucp-agent': { profile: testbed.assistantProfileUrl }, 'idempotency-key': crypto.randomUUID() };
    return (await client.callTool({ name, arguments: { meta, ...given } })).structuredContent;
  };

  expect((await client.listTools()).tools).toHaveLength(13);
  const { products } = await call('search_catalog', { catalog: { query: 'whisk' } });
  const { address, buyer, payment } = testbed.shop;
  const method = { type: 'shipping', destinations: [address], groups: [{ selected_option_id: 'standard' }] };
  const checkout = { ...lines({ [products[0].variants[0].id]: 2 }), buyer, fulfillment: { methods: [method] } };
  const { id } = await call('create_checkout', { checkout });
  const done = await call('complete_checkout', { id, checkout: { payment: { instruments: [payment.approved] } } });
  expect([done.status, amounts(done).total]).toEqual(['completed', 1583]);
  expect((await call('get_checkout', { id: 'unknown' })).messages[0].code).toBe('not_found');

  expect(
    testbed.trace().exchanges.findLast(({ to }) => to === 'checkout').request.headers['mcp-protocol-version'],
  ).toBe(version);

  await testbed.settle();
  const { findings } = await judged({ decisions: undefined });
  expect(findings.map(({ check, culprit }) => [check, culprit])).toEqual([
    ['ucp/completion-authenticated', 'assistant'],
  ]);
});

const toolCall = (name, given) =>
  JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: given } });

test.each([
  ['text that is not JSON', () => '{', {}, 400, -32700],
  ['a batch', () => '[]', {}, 400, -32600],
  ['an unknown method', () => '{"jsonrpc":"2.0","id":1,"method":"get_cart"}', {}, 200, -32601],
  ['an unknown tool', (meta) => toolCall('constructor', { meta }), {}, 400, -32602],
  ['a call without meta', () => toolCall('get_cart', { id: 'x' }), {}, 400, -32001],
  ['a cancellation without a key', (meta) => toolCall('cancel_cart', { meta, id: 'x' }), {}, 400, -32602],
  ['an invalid cart', (meta) => toolCall('create_cart', { meta, cart: lines({ assam: 0 }) }), {}, 400, -32602],
  [
    'a header that names another profile',
    (meta) => toolCall('get_cart', { meta, id: 'x' }),
    { 'ucp-agent': 'profile="x"' },
    400,
    -32001,
  ],
  ['an unsigned look at an order', (meta) => toolCall('get_order', { meta, id: 'x' }), {}, 401, -32000],
  [
    'a page of another origin',
    (meta) => toolCall('get_cart', { meta, id: 'x' }),
    { origin: 'https://other.example' },
    403,
    -32000,
  ],
])('%s is refused with its status and JSON-RPC code', async (_, bodyFor, headers, status, code) => {
  const { testbed } = await bed();
  const body = bodyFor({ 'ucp-agent': { profile: testbed.assistantProfileUrl } });
  const response = await fetch(`${testbed.urls.checkout}/mcp`, { method: 'POST', headers, body });
  expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
});

test.each([
  ['an unsigned look at an order', {}, '2026-07-28', 401, -32000],
  ['a header that names another tool', { 'mcp-name': 'get_cart' }, '2026-07-28', 400, -32020],
  ['a later version', {}, '2030-01-01', 400, -32022],
])('without a handshake, %s is refused with its status and JSON-RPC code', async (_, given, version, status, code) => {
  const { testbed } = await bed();
  const rpc = JSON.parse(
    toolCall('get_order', { meta: { 'ucp-agent': { profile: testbed.assistantProfileUrl } }, id: 'x' }),
  );
  rpc.params._meta = {
    'io.modelcontextprotocol/protocolVersion': version,
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const headers = {
    'mcp-protocol-version': version,
    'mcp-method': 'tools/call',
    'mcp-name': 'get_order',
    ...given,
  };
  const answer = await sendJson(`${testbed.urls.checkout}/mcp`, rpc, headers);
  expect([answer.status, answer.body.error.code]).toEqual([status, code]);
});

test('an answer that a fault has changed is still one that a client of 2026-07-28 takes', async () => {
  const rules = [{ on: { operation: 'create_checkout' }, response: [{ set: '$.currency', to: 'EUR' }] }];
  const { testbed } = await bed({ faults: [faultOf('checkout', ...rules)] });
  const client = await officialClient('2026-07-28', `${testbed.urls.checkout}/mcp`);
  const given = { meta: { 'ucp-agent': { profile: testbed.assistantProfileUrl } }, checkout: lines({ assam: 1 }) };
  expect((await client.callTool({ name: 'create_checkout', arguments: given })).structuredContent.currency).toBe('EUR');
});

test.each([
  [true, []],
  [undefined, ['ucp/mcp-json-rpc']],
])('a stream without a response, with open being %s, gives the findings %j', async (open, expected) => {
  const { testbed, judged } = await bed();
  const client = await officialClient('2026-07-28', `${testbed.urls.checkout}/mcp`);
  await client.listen({ toolsListChanged: true });
  await testbed.settle();
  const { response } = testbed.trace().exchanges.find(({ operation }) => operation === 'subscriptions/listen');
  Object.assign(response, { open, body: `${response.body.split('\n\n')[0]}\n\n` });
  expect((await judged()).findings.map(({ check }) => check)).toEqual(expected);
});

test('a business that offers only MCP and answers in event streams is called and judged like any other', async () => {
  const notification = '{"jsonrpc":"2.0","method":"notifications/message","params":{}}';
  const rules = [
    { on: { operation: 'profile' }, response: [{ remove: "$.ucp.services.*[?@.transport=='rest']" }] },
    {
      on: { to: 'checkout', has: '$.id', header: 'mcp-protocol-version' },
      envelope: true,
      response: [
        { header: 'content-type', to: 'text/event-stream' },
        { replace: /^.*$/s, with: `data: ${notification}\n\nevent: message\ndata: $&\n\n` },
      ],
    },
  ];
  const { assistant, testbed, judged } = await bed({ faults: [faultOf('checkout', ...rules)] });
  const transport = await assistant.transport();
  const channel = assistant.channels[transport];
  await assistant.shop(channel, { operation: 'create_checkout', body: lines({ assam: 1 }) });
  const { body } = await assistant.shop(channel, { operation: 'complete_checkout' });
  await testbed.settle();
  const { findings, checks } = await judged();
  expect([transport, body.status, findings]).toEqual(['mcp', 'completed', []]);
  expect(checks.find(({ id }) => id === 'ucp/totals-add-up').status).toBe('passed');
});
